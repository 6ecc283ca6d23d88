//! `moonfall sim`

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;
use serde::Serialize;

use super::failure::{Done, Failure};
use super::rules::{self, OptionArguments};
use super::state::json_line;
use super::statistics::{self, Spread};
use crate::bot::Bot;
use crate::engine::Outcome;
use crate::journal::Setup;
use crate::script::{Console, Source};

/// What Lua needs for its deepest recursion, with room to spare in a debug build.
const STACK_BYTES: usize = 8 << 20;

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
    options: OptionArguments,
    /// Play this many games at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Print a line of JSON for each rule set
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
pub struct GameResult {
    seed: u64,
    score: i64,
    lines: u32,
    pieces: u32,
    ticks: u32,
    pub over: bool,
    pub won: bool,
}

#[derive(Serialize)]
pub struct Report<'a> {
    pub rules: &'a str,
    pub score: Spread,
    pub lines: Spread,
    pub pieces: Spread,
    pub games: &'a [GameResult],
}

pub fn sim(arguments: &Arguments) -> Done {
    let sources = arguments.rules.iter().map(|rules| rules::find(rules)).collect::<Done<Vec<Source>>>()?;
    let games = arguments.games as usize;
    let play = |job: usize| {
        play_game(&sources[job / games], arguments.seed.wrapping_add((job % games) as u64), arguments)
    };
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let results = in_parallel(
        sources.len() * games,
        arguments.threads.map_or_else(cores, |threads| threads.get().into()),
        play,
    )?;

    let reports = sources.iter().zip(results.chunks(games)).map(|(source, games)| {
        let spread = |figure: fn(&GameResult) -> i64| Spread::of(games.iter().map(figure).collect());
        let (score, lines, pieces) =
            (spread(|game| game.score), spread(|game| game.lines.into()), spread(|game| game.pieces.into()));
        Report { rules: source.name(), score, lines, pieces, games }
    });
    let reports: Vec<Report> = reports.collect();
    let lines =
        if arguments.json { reports.iter().map(json_line).collect() } else { statistics::table(&reports) };
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}

fn play_game(source: &Source, seed: u64, arguments: &Arguments) -> Done<GameResult> {
    let setup = Setup { seed, options: arguments.options.options(), ..Setup::default() };
    let mut session = rules::start(source, setup, &Console::default())?;
    let played = Bot::default().play_until(&mut session, arguments.max_pieces);
    played
        .map_err(|fault| source.locate(fault).with_note(format!("this was the game with --seed {seed}")))?;
    let game = session.game();
    let (over, won) = (game.is_over(), game.outcome == Some(Outcome::Won));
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

/// The results in order, or the failure of the first job that fails, however many threads there are.
pub fn in_parallel<T: Send>(
    jobs: usize,
    threads: usize,
    work: impl Fn(usize) -> Done<T> + Sync,
) -> Done<Vec<T>> {
    let (next, progress) = (AtomicUsize::new(0), ProgressBar::new(jobs as u64));
    let worker = || {
        let take_job = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|job| *job < jobs);
        let run_job = |job| {
            // Every earlier job has been taken by now, and later ones no longer matter.
            let result = work(job).inspect_err(|_| next.store(jobs, Ordering::Relaxed));
            progress.inc(1);
            (job, result)
        };
        std::iter::from_fn(take_job).map(run_job).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok();
        let helpers: Vec<_> = (1..threads.min(jobs)).filter_map(spawn).collect();
        let own = worker();
        let theirs = helpers
            .into_iter()
            .flat_map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        theirs.chain(own).collect::<Vec<_>>()
    });
    progress.finish_and_clear();
    results.sort_by_key(|(job, _)| *job);
    results.into_iter().map(|(_, result)| result).collect::<Result<_, Failure>>()
}
