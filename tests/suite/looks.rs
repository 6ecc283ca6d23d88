//! What must be seen on a board.

use moonfall::journal::Replay;
use moonfall::script::Source;
use moonfall::view::{self, Board, Canvas, Frame, Scene, Size, Style};

use crate::support::{Table, in_repository};

fn pixels(scene: &Scene, is_it: impl Fn(u32) -> bool) -> Vec<usize> {
    let mut canvas = Canvas::default();
    canvas.draw(scene);
    (0..canvas.pixels().len()).filter(|at| is_it(canvas.pixels()[*at])).collect()
}

fn still(table: &Table) -> Scene {
    moonfall::app::still(&table.session, &Source::builtin("classic").unwrap())
}

fn board(game: &moonfall::engine::Game) -> Board<'_> {
    let style = Style { shadow: false, grid: false, patterns: false };
    Board {
        game,
        figures: Vec::new(),
        style,
        effects: Vec::new(),
        printed: Vec::new(),
        card: None,
        inside: None,
    }
}

#[test]
fn what_is_drawn_later_lies_on_top() {
    for (first, second) in [("'panel'", "'label'"), ("2", "10")] {
        let draw = |id, color| format!("game:draw({id}, {{ x = 0, y = 9, width = 5, color = '{color}' }})");
        let body =
            format!("rules:on('start', function(game) {} {} end)", draw(first, "#00f"), draw(second, "#0f0"));
        let scene = still(&Table::new("classic", &body, ""));
        assert!(pixels(&scene, |pixel| pixel == 0x0000ff).is_empty());
        assert!(!pixels(&scene, |pixel| pixel == 0x00ff00).is_empty());
    }
}

#[test]
fn a_replay_in_format_1_still_stacks_overlays_by_their_ids() {
    let replay = Replay::read(&in_repository("tests/data/replays/format-1-quirk-overlays.moonfall")).unwrap();
    let playback = replay.verify(&Default::default()).unwrap();
    let scene = view::boards(Size::DEFAULT, &Frame::default(), &[board(&playback.engine().game())], None);
    assert!(!pixels(&scene, |pixel| pixel == 0x0000ff).is_empty());
}

#[test]
fn a_piece_that_appears_above_the_board_is_seen_whole() {
    let blue = "rules.previews = 0 rules.gravity = 0 for _, shape in ipairs(rules.shapes) do shape.color = '#00f' end
        rules:on('start', function(game) game.shadow = false end)";
    let tower = format!(
        "{blue} function rules.next_shape() return {{ name = 'tower', cells = '#/#/#/#/#/#', color = '#00f' }} end"
    );
    for (base, body, pieces) in [("pentomino", blue, "X5"), ("big", blue, "T"), ("modern", &tower, "")] {
        let mut table = Table::new(base, body, pieces);
        let area =
            |table: &Table| pixels(&still(table), |pixel| pixel & 0xff > 200 && pixel >> 16 < 80).len();
        let as_it_appears = area(&table);
        let in_the_open = area(table.play(&"down ".repeat(8)));
        assert!(
            as_it_appears.abs_diff(in_the_open) < in_the_open / 20,
            "{base}: {as_it_appears}, {in_the_open}"
        );
    }
}

#[test]
fn boards_stand_side_by_side_each_in_its_own_share() {
    let tables = ["#010101", "#020202"]
        .map(|color| Table::new("classic", &format!("rules.colors.board = '{color}'"), ""));
    let games = tables.each_ref().map(|table| table.session.game());
    let scene =
        view::boards(Size::DEFAULT, &Frame::default(), &games.each_ref().map(|game| board(game)), None);
    for (color, columns) in [(0x010101, 0..320), (0x020202, 320..640)] {
        let found = pixels(&scene, |pixel| pixel == color);
        assert!(found.len() > 20_000 && found.iter().all(|at| columns.contains(&(at % 640))));
    }
}
