//! `moonfall sim`

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use super::failure::Done;
use super::parallel::in_parallel;
use super::rules::{self, OptionArguments, WithArguments};
use super::state::json_line;
use super::statistics::{self, GameResult, Results, Spread};
use crate::bot::Bot;
use crate::engine::Outcome;
use crate::journal::Setup;
use crate::script::{Console, Source};

#[derive(clap::Args)]
pub struct Arguments {
    /// Several are shown side by side, on the same seeds
    #[arg(required = true)]
    rules: Vec<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Stop each game after this many pieces
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    max_pieces: u32,
    /// The first game's seed; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    with: WithArguments,
    #[command(flatten)]
    options: OptionArguments,
    /// Play this many games at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Print a line of JSON for each rule set
    #[arg(long)]
    json: bool,
}

pub fn sim(arguments: &Arguments) -> Done {
    let sources = arguments
        .rules
        .iter()
        .map(|rules| arguments.with.on_top_of(rules::find(rules)?))
        .collect::<Done<Vec<Source>>>()?;
    let games = arguments.games as usize;
    let play = |job: usize| {
        play_game(&sources[job / games], arguments.seed.wrapping_add((job % games) as u64), arguments)
    };
    let results =
        in_parallel(sources.len() * games, arguments.threads.map(|threads| threads.get().into()), play)?;

    let reports = sources.iter().zip(results.chunks(games)).map(|(source, games)| {
        let spread = |figure: fn(&GameResult) -> i64| Spread::of(games.iter().map(figure).collect());
        let score = spread(|game| game.score);
        let lines = spread(|game| game.lines.into());
        let pieces = spread(|game| game.pieces.into());
        Results { rules: source.name(), score, lines, pieces, games }
    });
    let reports: Vec<Results> = reports.collect();
    let lines =
        if arguments.json { reports.iter().map(json_line).collect() } else { statistics::table(&reports) };
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}

fn play_game(source: &Source, seed: u64, arguments: &Arguments) -> Done<GameResult> {
    let setup = Setup { seed, options: arguments.options.options(), ..Setup::default() };
    let mut session = rules::start(source, setup, &Console::default())?;
    let played = Bot::default().play_until(&mut session, arguments.max_pieces);
    played
        .map_err(|fault| fault.within(source).with_note(format!("this was the game with --seed {seed}")))?;
    let game = session.game();
    let over = game.is_over();
    let won = game.outcome == Some(Outcome::Won);
    Ok(GameResult {
        seed,
        score: game.score,
        lines: game.lines,
        pieces: game.pieces,
        ticks: game.tick,
        over,
        won,
    })
}
