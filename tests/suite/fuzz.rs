//! Random tables and random calls get results or errors, never a panic.

use moonfall::bot::Bot;
use moonfall::script::Source;
use moonfall::script::api::{GAME_FIELDS, GAME_METHODS, RULES, SHAPE_FIELDS};
use moonfall::view::{Canvas, whole_sheet};

use crate::support::{Dice, Table, mod_of, setup};

#[rustfmt::skip]
const ATOMS: &[&str] = &[
    "nil", "true", "false", "0", "1", "2", "3", "5", "17", "-1", "-64", "64", "0.5", "999", "10000", "-10000", "1e308", "0/0", "1/0",
    "math.maxinteger", "math.mininteger", "''", "'I'", "'T'", "'#fff'", "'#.#/###'", "'left'", "'drop'", "'hold'", "'rotate'", "'lock'",
    "'\\xff'", "'田'", "print", "{}", "{ 0, -64 }", "{ { 64, 64 } }", "{ x = -9, y = 200, height = 256, color = '#fff', text = 'A' }",
];
const FIELDS: &[&str] = &[
    "width", "height", "hidden", "color", "mark", "pitch", "min", "max", "label", "key", "delay", "hold",
    "x", "y",
];
const EVENTS: &[&str] = moonfall::engine::EventKind::NAMES;

fn value(dice: &mut Dice, depth: usize) -> String {
    match if depth == 0 { 0 } else { dice.below(8) } {
        5 => format!("{{ {} }}", values(dice, 3, depth - 1)),
        6 => {
            let names = dice.pick(&[FIELDS, SHAPE_FIELDS]);
            format!(
                "{{ {} = {}, {} = {} }}",
                dice.pick(names),
                value(dice, depth - 1),
                dice.pick(names),
                value(dice, depth - 1)
            )
        }
        7 => format!("function() return {} end", values(dice, 2, depth - 1)),
        _ => dice.pick(ATOMS).to_owned(),
    }
}

fn values(dice: &mut Dice, most: usize, depth: usize) -> String {
    (0..=dice.below(most)).map(|_| value(dice, depth)).collect::<Vec<_>>().join(", ")
}

/// Mostly calls that make sense, so that they get past the checks and into the engine.
fn call(dice: &mut Dice) -> String {
    let mut near = || dice.pick(&[-200, -30, -2, -1, 0, 1, 3, 4, 5, 9, 15, 17]);
    let (x, y) = (near(), near());
    let code = match dice.below(12) {
        0 => format!("game.{} = {}", dice.pick(GAME_FIELDS), value(dice, 1)),
        1 => format!("game.state.seen = tostring(game.{})", dice.pick(GAME_FIELDS)),
        2 | 3 => format!("game:{}({})", dice.pick(GAME_METHODS), values(dice, 4, 1)),
        4 => format!("game:place('{}', {y}, {x}, {y})", dice.pick(&["I", "T", "O"])),
        5 => format!("game:move({}, {y})", x % 3),
        6 => format!("game:set({x}, {y}, {})", dice.pick(&["nil", "'#fff'"])),
        7 => format!("game:insert_row({y}, {{ '#fff', '#fff', '#fff', '#fff' }})"),
        8 => format!("game:remove_row({y})"),
        9 => format!("game:perform('{}')", dice.pick(&["drop", "hold", "down", "rotate", "left"])),
        10 => format!("game.next = {}", dice.pick(&["{}", "{ 'O' }"])),
        _ => format!("game:draw(1, {})", ATOMS[ATOMS.len() - 1]),
    };
    format!("pcall(function() {code} end)")
}

fn play_hard(base: &str, body: &str, dice: &mut Dice) -> Result<(), moonfall::journal::PlayError> {
    let mut table = Table::try_new(&mod_of(base, body), setup("", &[]))?;
    table.session.engine().game_mut().take_notices();
    (0..40).try_for_each(|_| table.try_play(&dice.word()))?;
    Canvas::default().draw(&moonfall::app::still(&table.session, &Source::builtin(base).unwrap()));
    whole_sheet("", &table.session.game().spec.shapes);
    table.try_save(&mod_of(base, &format!("{body} rules.board.height = 24")))?;
    let mut bot = Bot::default();
    (0..30).try_for_each(|_| bot.play(&mut table.session).and_then(|ticks| table.session.wait(ticks)))?;
    table.session.rewind()?;
    table.session.replay().verify(&Default::default()).map(drop).map_err(|fault| panic!("{body}\n{fault}"))
}

/// Plays many random mods, and sees that a fair share both work and fail.
fn try_many(count: u64, body: impl Fn(&mut Dice) -> String) {
    let works = |seed: &u64| {
        let mut dice = Dice::new(*seed);
        let base = dice.pick(&["classic", "modern", "retro", "master"]);
        let body = body(&mut dice);
        play_hard(base, &body, &mut dice).is_ok()
    };
    let working = (0..count).filter(works).count() as u64;
    assert!(working > count / 20 && working < count, "{working} of {count} worked");
}

#[test]
fn the_loader_survives_random_tables() {
    try_many(1200, |dice| match dice.below(4) {
        0 => format!("rules.shapes[1].{} = {}", dice.pick(SHAPE_FIELDS), value(dice, 2)),
        _ => format!("rules.{} = {}", dice.pick(RULES).0, value(dice, 3)),
    });
}

#[test]
fn the_engine_survives_random_calls_from_inside_every_rule_and_listener() {
    try_many(400, |dice| {
        let hook = |dice: &mut Dice| match dice.below(4) {
            0 => {
                let (rule, answer) = dice.pick(&[
                    ("next_shape", "'T'"),
                    ("find_kicks", "{ { 0, -9 } }"),
                    ("clear", "1"),
                    ("gravity", "30"),
                    ("entry_delay", "1"),
                    ("judge", "0"),
                ]);
                format!(
                    "function rules.{rule}(a, b) local game = rawequal(b, nil) and a or '{rule}' == 'judge' and b or a {} return {answer} end",
                    call(dice)
                )
            }
            _ => {
                format!("rules:on('{}', function(game) {} {} end)", dice.pick(EVENTS), call(dice), call(dice))
            }
        };
        let failing = if dice.below(10) == 0 {
            "rules:on('clear', error) rules:on('lock', function(game) assert(game.pieces < 3) end)"
        } else {
            ""
        };
        format!("{} {} {} {failing}", hook(dice), hook(dice), hook(dice))
    });
}
