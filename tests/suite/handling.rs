//! Held keys.

use moonfall::engine::Handling;
use moonfall::journal::Setup;

use crate::support::{Table, setup};

fn table(base: &str, body: &str, [delay, rate, soft_drop]: [u16; 3]) -> Table {
    Table::with(base, body, Setup { handling: Handling { delay, rate, soft_drop }, ..setup("O,O,O", &[]) })
}

const WIDE: &str = "rules.board.width = 64 rules.gravity = 0";

#[test]
fn milliseconds_are_carried_exactly_across_ticks() {
    let mut table = table("modern", WIDE, [100, 35, 30]);
    let start = table.pose().0;
    assert_eq!(table.play("+right").ticks_until_it_moves(), 6);
    // 700 ms more is exactly twenty repeats.
    assert_eq!(table.play("wait:41").pose().0, start + 21);
    assert_eq!(table.play("wait:1").pose().0, start + 22);
    assert_eq!(table.play("-right wait:60").pose().0, start + 22);
}

#[test]
fn a_rate_of_zero_goes_straight_to_the_wall() {
    assert_eq!(table("modern", WIDE, [100, 0, 30]).play("+left wait:6").pose().0, 0);
}

#[test]
fn the_last_direction_pressed_wins_and_the_other_returns_on_release() {
    let mut table = table("modern", "", [100, 0, 30]);
    assert_eq!(table.play("+left wait:6 +right wait:6").pose().0, 8);
    assert_eq!(table.play("-right wait:6").pose().0, 0);
}

#[test]
fn the_charge_carries_over_to_the_next_piece() {
    let mut table = table("modern", "rules.entry_delay = 10", [500, 0, 30]);
    table.play("+left wait:30 drop").ticks_until_next_piece();
    assert_eq!(table.pose().0, 0);
}

#[test]
fn an_instant_soft_drop_reaches_the_floor_without_settling() {
    let mut table = table("modern", "", [100, 0, 0]);
    assert_eq!((table.play("+down wait:1").piece().bottom(), table.pieces()), (19, 0));
}

#[test]
fn down_held_through_a_lock_leaves_the_next_piece_to_gravity() {
    let mut table = table("classic", "", [200, 0, 0]);
    table.play("+down").ticks_until(|table| table.pieces() == 1);
    table.ticks_until_it_moves();
    assert_eq!(table.session.game().tick, 30);
}

#[test]
fn rules_can_fix_their_own_handling() {
    let mut table = table("modern", "rules.handling = { delay = 50 }", [500, 0, 30]);
    assert_eq!(table.play("+right").ticks_until_it_moves(), 3);
}

#[test]
fn a_drop_just_after_a_piece_settled_by_itself_is_ignored_except_in_classic() {
    for (base, pieces) in [("modern", 1), ("classic", 2)] {
        let mut table = Table::new(base, "", "O,O,O");
        table.ticks_until(|table| table.pieces() == 1);
        assert_eq!(table.play("wait:9 drop").pieces(), pieces, "{base}");
        assert_eq!(table.play("wait:1 drop").pieces(), pieces + 1, "{base}");
    }
}
