//! `moonfall run`

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::PathBuf;

use super::Word;
use super::failure::{Done, Failure};
use super::input::{Input, stop_if_interrupted};
use super::output::{PICTURE, REPLAY, write_picture, write_replay};
use super::rules::{self, GameArguments};
use super::state::{Detail, json_of};
use super::window::random_seed;
use crate::app::still;
use crate::journal::{Position, Session};
use crate::script::{Console, Fault, Source};
use crate::text::printable;

/// No real word is this long, so input with no white space in it is refused before it fills memory.
const LONGEST_WORD: usize = 2000;

/// A long wait looks for Ctrl-C this often.
const TICKS_BETWEEN_LOOKS: u32 = 240;

#[derive(clap::Args)]
#[command(
    after_help = "Words: left right down drop rotate rotate_back rotate_twice hold, +left to press, -left to release, \
                        wait:N to let N ticks pass, print to write the state."
)]
pub struct Arguments {
    rules: PathBuf,
    #[command(flatten)]
    game: GameArguments,
    /// Print each cell's colour, mark and data too
    #[arg(long)]
    cells: bool,
    /// Save the game as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save what the window would show at the end
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
}

struct Output {
    writer: BufWriter<StdoutLock<'static>>,
    detail: Detail,
}

pub fn run(arguments: &Arguments) -> Done {
    let source = arguments.game.with.on_top_of(rules::find(&arguments.rules)?)?;
    if let Some(path) = &arguments.record {
        REPLAY.check(path)?;
    }
    if let Some(path) = &arguments.screenshot {
        PICTURE.check(path)?;
    }
    let has_files = arguments.record.is_some() || arguments.screenshot.is_some();
    let input = if has_files { Input::interruptible()? } else { Input::Direct };
    let launch = arguments.game.launch();
    let mut session = rules::start(&source, launch.setup(random_seed), &Console::live())?;
    arguments.game.check(&session.game().spec)?;
    for remark in &session.game().spec.presentation.remarks {
        writeln!(io::stderr(), "{}", printable(remark))?;
    }
    launch.mark(&mut session);
    let detail = if arguments.cells { Detail::Cells } else { Detail::Usual };
    let mut output = Output { writer: BufWriter::new(io::stdout().lock()), detail };
    let played =
        play_input(&input, &mut session, &source, &mut output).and_then(|()| Ok(output.writer.flush()?));

    // What was played before a fault or Ctrl-C is a result. Before a mistyped word it is not worth an old file.
    let has_progress = session.is_whole() && session.journal().end() != Position::default();
    let is_wanted = |path: &&PathBuf| match played {
        Ok(()) => true,
        Err(Failure::WrongCall(_)) => has_progress && !path.exists(),
        Err(_) => has_progress,
    };
    if let Some(path) = arguments.record.as_ref().filter(is_wanted) {
        write_replay(path, &session.replay())?;
    }
    if let Some(path) = arguments.screenshot.as_ref().filter(is_wanted) {
        write_picture(path, &still(&session, &source))?;
    }
    played
}

fn play_input(input: &Input, session: &mut Session, source: &Source, output: &mut Output) -> Done {
    let mut word = Vec::new();
    loop {
        // The other end of a pipe may be waiting for an answer before it says more.
        output.writer.flush()?;
        let arrived = input.next()?;
        if arrived.is_empty() {
            play_word(&word, session, source, output)?;
            return play_word(b"print", session, source, output);
        }
        for byte in arrived {
            if byte.is_ascii_whitespace() || word.len() == LONGEST_WORD {
                play_word(&word, session, source, output)?;
                word.clear();
            } else {
                word.push(byte);
            }
        }
    }
}

fn play_word(bytes: &[u8], session: &mut Session, source: &Source, output: &mut Output) -> Done {
    let located = |fault: Fault| fault.within(source);
    // A file may start with a byte-order mark, and Unicode has more spaces than ASCII.
    for word in String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').split_whitespace() {
        stop_if_interrupted()?;
        let word = Word::parse(word, &session.game().spec).map_err(Failure::WrongCall)?;
        match word {
            Word::Print => {
                writeln!(output.writer, "{}", json_of(session.engine(), output.detail).map_err(located)?)?
            }
            Word::Wait(ticks) => {
                for passed in (0..ticks).step_by(TICKS_BETWEEN_LOOKS as usize) {
                    stop_if_interrupted()?;
                    session.wait((ticks - passed).min(TICKS_BETWEEN_LOOKS)).map_err(located)?;
                }
            }
            key => key.play(session).map_err(located)?,
        }
    }
    Ok(())
}
