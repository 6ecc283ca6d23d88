//! The command line. Each command has a file of its own.

mod check;
mod failure;
mod input;
mod list;
mod new;
mod output;
mod parallel;
mod play;
mod replay;
mod rules;
mod run;
mod sim;
mod stack;
mod state;
mod statistics;
mod window;
mod words;

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

pub use state::state_json;
pub use words::Word;

use self::failure::{Done, Failure, wrong_call};
use crate::text::did_you_mean;

/// A falling-block game whose rules are Lua scripts. Save a script, and the running game follows.
///
/// RULES is a .lua file, a folder with init.lua, a name in your mods folder or a built-in name.
#[derive(Parser)]
#[command(name = "moonfall", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Play words from standard input with no window, and print the state as JSON
    Run(run::Arguments),
    /// List the rule sets
    List,
    /// Start a mod
    New(new::Arguments),
    /// Load a rule set, play it hard, and report what goes wrong
    Check(check::Arguments),
    /// Let the bot play many games, and print statistics
    Sim(sim::Arguments),
    /// Watch or verify a replay
    Replay(replay::Arguments),
}

/// clap would take a misspelt command for RULES, and blame the word after it.
fn misplaced_command(error: &clap::Error) -> Option<Failure> {
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let definition = CommandLine::command();
    let commands: Vec<&str> = definition.get_subcommands().map(clap::Command::get_name).collect();
    let is_about_a_word = matches!(
        error.kind(),
        ErrorKind::ArgumentConflict | ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument
    );
    let first = words.first()?;
    if !is_about_a_word || commands.contains(&first.as_str()) {
        return None;
    }
    if let Some(command) = words.iter().find(|word| commands.contains(&word.as_str())) {
        return Some(wrong_call(
            format!("the command \"{command}\" must come first"),
            format!("see: moonfall {command} --help"),
        ));
    }
    let hint = did_you_mean(first, &commands)
        .unwrap_or_else(|| format!("to play: moonfall RULES; the commands are {}", commands.join(", ")));
    words.get(1).filter(|second| !second.starts_with('-') && !first.starts_with('-'))?;
    Some(wrong_call(format!("there is no command called \"{first}\""), hint))
}

fn run_command() -> Done {
    let arguments = CommandLine::try_parse()
        .map_err(|error| misplaced_command(&error).unwrap_or_else(|| error.exit()))?;
    match arguments.command {
        None => play::play(&arguments.play),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::List) => list::list(),
        Some(Command::New(arguments)) => new::new(&arguments),
        Some(Command::Check(arguments)) => check::check(&arguments),
        Some(Command::Sim(arguments)) => sim::sim(&arguments),
        Some(Command::Replay(arguments)) => replay::replay(&arguments),
    }
}

pub fn main() -> ExitCode {
    let (report, status) = match run_command() {
        Ok(()) | Err(Failure::NobodyListening) => return ExitCode::SUCCESS,
        Err(Failure::Interrupted) => return ExitCode::from(130),
        Err(Failure::Fault(report)) => (report, 1),
        Err(Failure::WrongCall(report)) => (report, 2),
    };
    let _ = writeln!(std::io::stderr(), "{report}");
    ExitCode::from(status)
}
