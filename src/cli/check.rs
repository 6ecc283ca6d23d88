//! `moonfall check`

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::io::{self, Write};
use std::path::PathBuf;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::failure::{Done, Failure};
use super::output::write_picture;
use super::parallel::in_parallel;
use super::rules::{self, OptionArguments, WithArguments, quoted};
use super::words::transcript;
use super::{Word, state_json};
use crate::bot::Bot;
use crate::engine::{Action, Criterion, Figure, Setting};
use crate::input::Bindings;
use crate::journal::{PlayError, Session, Setup, Standing};
use crate::report::Report;
use crate::script::{Console, Fault, Options, Script, Source};
use crate::text::printable;
use crate::view::whole_sheet;

const BOT_PIECES: u32 = 150;
const RANDOM_WORDS: usize = 1500;
const MOST_PRINTS: usize = 40;
const PRINTS_BEFORE_A_FAULT: usize = 5;

/// Inputs longer than this go into a file rather than into the command that reproduces a fault.
const LONGEST_COMMAND: usize = 600;

#[derive(clap::Args)]
pub struct Arguments {
    rules: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    #[command(flatten)]
    with: WithArguments,
    #[command(flatten)]
    options: OptionArguments,
    /// Save a picture of every shape in every orientation
    #[arg(long, value_name = "FILE.png")]
    sheet: Option<PathBuf>,
}

type Settings = BTreeMap<String, Setting>;

struct Played {
    standing: Standing,
    has_cleared: bool,
    /// The keys of `game.state` that it is ranked by, and that it ended with a number in.
    ranked_by: Vec<String>,
    /// Whether each of the rules' figures had a value at the end.
    figures: Vec<bool>,
    printed: VecDeque<String>,
}

pub fn check(arguments: &Arguments) -> Done {
    let source = arguments.with.on_top_of(rules::find(&arguments.rules)?)?;
    let console = Console::keeping();
    let loaded = Script::from_source(&source, 1, &console).script;
    let while_loading = console.take_recent();
    if loaded.is_err() {
        show_prints(while_loading.iter())?;
    }
    let script = loaded?;
    let spec = script.spec();
    if let Some(path) = &arguments.sheet {
        write_picture(path, &whole_sheet(&spec.presentation.name, &spec.shapes))?;
    }
    let settings = &spec.presentation.options;
    let games = in_parallel(arguments.games as usize, None, |game| {
        check_game(&source, game as u64 + 1, settings, arguments)
    })?;
    show_prints(while_loading.iter().chain(games.iter().flat_map(|game| &game.printed)))?;
    let total = |figure: fn(&Standing) -> u32| {
        games.iter().map(|game| u64::from(figure(&game.standing))).sum::<u64>()
    };
    let name = printable(source.name());
    let pieces = total(|game| game.pieces);
    let lines = total(|game| game.lines);
    let mut output = io::stdout();
    writeln!(
        output,
        "{name}: no fault in {} games ({pieces} pieces, {lines} lines), and each played the same twice",
        games.len()
    )?;
    for remark in remarks(&script, &games) {
        writeln!(output, "{}", printable(&remark))?;
    }
    Ok(())
}

/// What is no fault, but may not be meant.
fn remarks(script: &Script, games: &[Played]) -> Vec<String> {
    let spec = script.spec();
    let about = &spec.presentation;
    let mut remarks = Vec::new();
    for (index, Figure { label, key, .. }) in about.figures.iter().enumerate() {
        if !games.iter().any(|game| game.figures.get(index) == Some(&true)) {
            remarks.push(format!("the figure \"{label}\" shows game.state.{key}, which no game ended with"));
        }
    }
    for key in about.criteria.iter().filter_map(Criterion::key) {
        if !games.iter().any(|game| game.ranked_by.contains(key)) {
            remarks.push(format!("rules.rank needs a number in game.state.{key}, which no game ended with"));
        }
    }
    remarks.extend(Bindings::defaults(Some(spec)).remarks());
    remarks.extend(about.remarks.iter().cloned());
    remarks.extend(script.lacks());
    if spec.has_dealer && !games.iter().any(|game| game.has_cleared) {
        remarks.push("no line was ever cleared, so the rules for clearing were not tried".to_owned());
    }
    remarks
}

/// Each different line once, so that forty games do not say the same forty times.
fn show_prints<'a>(lines: impl Iterator<Item = &'a String>) -> io::Result<()> {
    let mut seen = HashSet::new();
    let mut different = lines.filter(|line| seen.insert(*line));
    for line in different.by_ref().take(MOST_PRINTS) {
        writeln!(io::stderr(), "{line}")?;
    }
    if different.next().is_some() {
        writeln!(io::stderr(), "(more was printed; moonfall run shows it all)")?;
    }
    Ok(())
}

fn check_game(source: &Source, seed: u64, settings: &Settings, arguments: &Arguments) -> Done<Played> {
    let console = Console::keeping();
    let mut options = options_to_try(settings, seed);
    options.extend(arguments.options.options());
    let setup = Setup { seed, options, ..Setup::default() };
    let options =
        setup.options.iter().map(|(name, value)| format!(" --set {}", quoted(&format!("{name}={value}"))));
    let rules =
        quoted(&arguments.rules.to_string_lossy()) + &arguments.with.words() + &options.collect::<String>();
    let run = format!("moonfall run {rules} --seed {seed}");
    let explain = |report: Report, command: String| {
        let printed = console.take_recent();
        let last = printed.iter().skip(printed.len().saturating_sub(PRINTS_BEFORE_A_FAULT));
        let report = last.fold(report, |report, line| report.with_note(format!("printed: {line}")));
        Failure::Fault(report.with_note(format!("to see it again: {command}")))
    };
    let mut session = rules::start(source, setup.clone(), &console).map_err(|failure| match failure {
        Failure::Fault(report) => explain(report, format!("echo | {run}")),
        other => other,
    })?;
    let played = play(&mut session, seed);
    // With no failed step, the fault was in the bot's look ahead or in passing state.
    // Keys alone would show neither.
    let needs_check = played.is_err() && session.failure().is_none();
    if let Err(error) = played.map_err(PlayError::from).and_then(|()| play_again(&session)) {
        let command = if needs_check {
            format!("moonfall check {rules} --games {seed}")
        } else {
            with_input(run, &transcript(&session))
        };
        return Err(explain(error.within(source).into(), command));
    }
    let has_value = |figure: &Figure| session.engine().rules().state_value(&figure.key).is_some();
    let figures = session.game().spec.presentation.figures.iter().map(has_value).collect();
    let game = session.game();
    let is_number = |key: &&String| {
        session.engine().rules().state_value(key).is_some_and(|value| value.as_number().is_some())
    };
    let ranked_by = game
        .spec
        .presentation
        .criteria
        .iter()
        .filter_map(Criterion::key)
        .filter(is_number)
        .cloned()
        .collect();
    // Cells that have gone were cleared by the rules' own means.
    let has_cleared = game.lines > 0 || (game.board.filled().count() as u64) < game.cells_settled;
    Ok(Played {
        standing: Standing::of(&game),
        has_cleared,
        ranked_by,
        figures,
        printed: console.take_recent(),
    })
}

/// The games go through the levels, and every fifth has the other options at their least or their most.
fn options_to_try(settings: &Settings, seed: u64) -> Options {
    let value = |setting: &Setting| match (setting.count(), seed % 10) {
        (0, _) => None,
        (count, _) if setting.progress.is_some() => Some(setting.nth((seed as usize - 1) % count)),
        (_, 5) => Some(setting.nth(0)),
        (count, 0) => Some(setting.nth(count - 1)),
        _ => None,
    };
    settings.iter().filter_map(|(name, setting)| Some((name.clone(), value(setting)?.to_string()))).collect()
}

fn play_again(session: &Session) -> Result<(), PlayError> {
    let first = state_json(session.engine())?;
    let second = state_json(session.replay().verify(&Console::default())?.engine())?;
    if first == second { Ok(()) } else { Err(PlayError::Diverged { tick: session.game().tick }) }
}

/// The games take turns: random keys, the bot, the bot saving up for big clears, and the bot then random keys.
fn play(session: &mut Session, seed: u64) -> Result<(), Fault> {
    match seed % 4 {
        _ if !session.engine().rules().has_judge() || !session.game().spec.has_dealer => {
            press_at_random(session, seed)
        }
        1 => press_at_random(session, seed),
        2 => Bot::default().play_until(session, BOT_PIECES),
        3 => saving_up_for(2 + (seed / 4 % 4) as u32).play_until(session, BOT_PIECES),
        _ => Bot::default().play_until(session, BOT_PIECES / 4).and_then(|()| press_at_random(session, seed)),
    }
}

/// Keeps the last column open while the stack is low, until `lines` can go at once.
fn saving_up_for(lines: u32) -> Bot {
    Bot::with_bias(Box::new(move |game, piece, landing| {
        let board = &game.board;
        match piece.cells().any(|(x, _)| x == board.width() - 1) {
            true if landing.lines >= lines => 1e6,
            true if board.top() > board.height() / 2 => -1e6,
            _ => 0.0,
        }
    }))
}

fn press_at_random(session: &mut Session, seed: u64) -> Result<(), Fault> {
    let actions: Vec<Action> = session.game().spec.action_names().into_iter().map(Action::named).collect();
    let mut random = Pcg32::seed_from_u64(seed);
    let mut below = |limit: u32| random.next_u32() % limit;
    // Some players dawdle, so that timers get their turn.
    let longest_wait = [4, 40, 400][below(3) as usize];
    for _ in 0..RANDOM_WORDS {
        let action = actions[below(actions.len() as u32) as usize];
        let word = match below(8) {
            0 => Word::Press(action),
            1 | 2 => Word::Release(action),
            3 | 4 => Word::Wait(1 + below(longest_wait)),
            _ => Word::Tap(action),
        };
        word.play(session)?;
        // Data that cannot cross a reload may be there only for a moment.
        if below(32) == 0 {
            session.engine().rules().state()?;
            session.engine().rules().saved()?;
        }
    }
    Ok(())
}

fn with_input(command: String, words: &str) -> String {
    let in_file = || {
        let mut file = tempfile::Builder::new().prefix("moonfall-keys-").suffix(".txt").tempfile().ok()?;
        file.write_all(words.as_bytes()).ok()?;
        Some(format!("{command} < {}", quoted(&file.keep().ok()?.1.to_string_lossy())))
    };
    (words.len() > LONGEST_COMMAND)
        .then(in_file)
        .flatten()
        .unwrap_or_else(|| format!("echo {} | {command}", quoted(words)))
}
