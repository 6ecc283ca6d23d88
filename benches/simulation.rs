//! Pieces a second beside `falling-tetromino-engine`, which is native Rust with no scripting.
//!
//! Both get the same keys at the same times. Moonfall plays through a `Session`, so its Lua rules, its guard
//! and its journal are all on. The peer has its notifications off. Setting a game up is not timed.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use falling_tetromino_engine::prelude_generic::Game;
use falling_tetromino_engine::{
    Button, GameRng, Input as PeerInput, SuperRot, Tetromino, TetrominoGenerator,
};
use moonfall::bot::Bot;
use moonfall::cli::Word;
use moonfall::engine::{Action, Pose};
use moonfall::journal::{Input, Session, Setup};
use moonfall::script::{Console, Script, Source};
use support::{Table, builtin};

const ROUNDS: usize = 7;
const TICK: Duration = Duration::from_nanos(16_666_667);

/// A game as both engines play it, and the lines that it must come to in each.
struct Stream {
    seed: u64,
    pieces: Vec<Tetromino>,
    words: Vec<Word>,
    lines: u32,
}

#[derive(Clone)]
struct Listed(std::iter::Cycle<std::vec::IntoIter<Tetromino>>);

impl TetrominoGenerator for Listed {
    fn from_rng(_: &mut GameRng) -> Listed {
        Listed(vec![Tetromino::O].into_iter().cycle())
    }

    fn using_rng<'a>(&'a mut self, _: &'a mut GameRng) -> impl Iterator<Item = Tetromino> + 'a {
        &mut self.0
    }
}

fn time_peer(stream: &Stream) -> Duration {
    let mut builder = Game::<Listed, SuperRot, Tetromino>::builder();
    builder.seed(1).tetromino_generator(Listed(stream.pieces.clone().into_iter().cycle()));
    let mut game = builder
        .spawn_delay(Duration::ZERO)
        .line_clear_duration(Duration::ZERO)
        .send_notifications(false)
        .build();
    let (mut now, started) = (Duration::ZERO, Instant::now());
    for word in &stream.words {
        let button = match word {
            Word::Wait(ticks) => {
                now += TICK * *ticks;
                game.update(now, None).unwrap();
                continue;
            }
            Word::Tap(Action::Left) => Button::MoveLeft,
            Word::Tap(Action::Right) => Button::MoveRight,
            Word::Tap(Action::Rotate) => Button::RotateRight,
            Word::Tap(Action::RotateBack) => Button::RotateLeft,
            Word::Tap(Action::RotateTwice) => Button::Rotate180,
            _ => Button::DropHard,
        };
        game.update(now, Some(PeerInput::Activate(button))).unwrap();
        game.update(now, Some(PeerInput::Deactivate(button))).unwrap();
    }
    let elapsed = started.elapsed();
    assert_eq!(game.state().lineclears, stream.lines, "the peer played another game");
    elapsed
}

fn time_moonfall(source: &Source, stream: &Stream) -> Duration {
    let mut session = support::begin(source, Setup { seed: stream.seed, ..Setup::default() }).unwrap();
    let started = Instant::now();
    stream.words.iter().for_each(|word| word.play(&mut session).unwrap());
    let elapsed = started.elapsed();
    assert_eq!(session.game().lines, stream.lines, "Moonfall played another game");
    elapsed
}

/// O pieces side by side. Each takes 20 ticks, with a turn, up to four moves and a drop.
fn squares(tick_by_tick: bool) -> Stream {
    const PIECES: usize = 50_000;
    let piece = |shifts: i32| {
        let keys = std::iter::repeat_n(
            if shifts < 0 { Action::Left } else { Action::Right },
            shifts.unsigned_abs() as usize,
        );
        let keys: Vec<Word> = [Action::Rotate]
            .into_iter()
            .chain(keys)
            .flat_map(|key| [Word::Tap(key), Word::Wait(1)])
            .collect();
        let rest = 20 - keys.len() / 2;
        let waits = if tick_by_tick { vec![Word::Wait(1); rest] } else { vec![Word::Wait(rest as u32)] };
        [keys, waits, vec![Word::Tap(Action::Drop)]].concat()
    };
    let words = [-4, -2, 0, 2, 4].into_iter().cycle().take(PIECES).flat_map(piece).collect();
    Stream { seed: 1, pieces: vec![Tetromino::O], words, lines: PIECES as u32 * 2 / 5 }
}

/// A game of `modern` by the bot, kept to plain drops and low levels so that the peer's timing cannot matter.
fn bot_game(seed: u64) -> Stream {
    let mut bot = Bot::with_bias(Box::new(|game, piece, _| {
        let from_above = Pose { y: -4, ..piece.pose };
        if from_above.y + game.board.drop_distance(&piece.shape, from_above) == piece.pose.y {
            0.0
        } else {
            -1e9
        }
    }));
    let (mut session, mut pieces): (Session, _) = (builtin("modern", seed), Vec::new());
    for count in 1..=200 {
        let name = session.game().piece.as_ref().unwrap().shape.name.clone();
        pieces.extend(Tetromino::VARIANTS.into_iter().find(|known| format!("{known:?}") == name));
        bot.play_until(&mut session, count).unwrap();
        session.wait(6).unwrap();
    }
    let mut words = Vec::new();
    let mut tick = 0;
    for entry in session.journal().entries() {
        if let Input::Tap(action) = entry.input {
            words.extend(
                (entry.tick > tick)
                    .then(|| Word::Wait(entry.tick - tick))
                    .into_iter()
                    .chain([Word::Tap(action)]),
            );
            tick = entry.tick;
        }
    }
    words.push(Word::Wait(1));
    Stream { seed, pieces, words, lines: session.game().lines }
}

/// The best of several rounds, taken in turns.
fn compare(label: &str, goal: &str, source: &Source, streams: &[Stream]) {
    let drops = streams
        .iter()
        .flat_map(|stream| &stream.words)
        .filter(|word| **word == Word::Tap(Action::Drop))
        .count();
    let round = |_| {
        let ours: Duration = streams.iter().map(|stream| time_moonfall(source, stream)).sum();
        (ours, streams.iter().map(time_peer).sum::<Duration>())
    };
    let (ours, peer) = (0..ROUNDS).map(round).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    let [ours, peer] = [ours, peer].map(|time| drops as f64 / time.as_secs_f64());
    println!("{label:44} {ours:9.0} {peer:9.0} {:6.2}  {goal}", ours / peer);
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("{:44} {:>9} {:>9} {:>6}  goal", "pieces a second", "Moonfall", "peer", "ratio");
    let only_squares =
        "for _, shape in ipairs(rules.shapes) do if shape.name == 'O' then rules.shapes = { shape } end end";
    // The stream needs a hard drop, no delays and a game that lasts.
    let arcade = "rules.actions.drop, rules.entry_delay, rules.clear_delay, rules.gravity = true, nil, nil, 1 / 48
        rules:on('clear', function(game) game.state.level = 0 end) rules:on('spawn', function(game) game.state.appearing = false end)";
    for (name, extra, goal) in [("classic", "", "2"), ("retro", arcade, "0.067"), ("master", arcade, "0.067")]
    {
        let table = Table::new(name, &format!("{only_squares} {extra}"), "");
        let source = Source::at(&table.home.path("mod.lua")).unwrap();
        for (tick_by_tick, how) in [(true, "a call for each tick"), (false, "one call for each wait")] {
            if name.contains(&wanted) {
                compare(&format!("{name}, O pieces, {how}"), goal, &source, &[squares(tick_by_tick)]);
            }
        }
    }
    if "modern".contains(&wanted) {
        let games: Vec<Stream> = (1..=100).map(bot_game).collect();
        compare("modern, the bot's games", "0.5", &Source::builtin("modern").unwrap(), &games);
    }
    let load = |_| {
        let started = Instant::now();
        Script::from_source(&Source::builtin("modern").unwrap(), 1, &Console::default()).script.unwrap();
        started.elapsed()
    };
    println!("loading modern: {:.2?}", (0..50).map(load).min().unwrap());
}
