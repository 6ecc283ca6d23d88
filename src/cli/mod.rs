//! The command line. Each command has a file of its own.

mod check;
mod failure;
mod list;
mod new;
mod output;
mod parallel;
mod play;
mod replay;
mod rules;
mod run;
mod sim;
mod state;
mod statistics;
mod words;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use state::state_json;
pub use words::Word;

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

pub fn main() -> ExitCode {
    let arguments = CommandLine::parse();
    let done = match arguments.command {
        None => play::play(&arguments.play),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::List) => list::list(),
        Some(Command::New(arguments)) => new::new(&arguments),
        Some(Command::Check(arguments)) => check::check(&arguments),
        Some(Command::Sim(arguments)) => sim::sim(&arguments),
        Some(Command::Replay(arguments)) => replay::replay(&arguments),
    };
    let (fault, status) = match done {
        Ok(()) | Err(failure::Failure::NobodyListening) => return ExitCode::SUCCESS,
        Err(failure::Failure::Fault(fault)) => (fault, 1),
        Err(failure::Failure::WrongCall(fault)) => (fault, 2),
    };
    let _ = writeln!(std::io::stderr(), "{fault}");
    ExitCode::from(status)
}
