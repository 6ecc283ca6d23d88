//! `moonfall run`

use std::io::{self, BufRead, BufWriter, Write};
use std::path::PathBuf;

use super::failure::{Done, Failure};
use super::output::{write_file, write_picture};
use super::rules::{self, GameArguments};
use super::{Word, state_json};
use crate::app::still;
use crate::journal::Session;
use crate::script::{Console, Source};

/// No real word is this long, so input with no white space in it is refused before it fills memory.
const LONGEST_WORD: usize = 2000;

#[derive(clap::Args)]
#[command(
    after_help = "Words: left right down drop rotate rotate_back rotate_twice hold, +left to press, -left to release, \
                        wait:N to let N ticks pass, print to write the state."
)]
pub struct Arguments {
    rules: PathBuf,
    #[command(flatten)]
    game: GameArguments,
    /// Save the game as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save what the window would show at the end
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Done {
    let source = rules::find(&arguments.rules)?;
    let mut session = rules::start(&source, arguments.game.launch().setup(), &Console::live())?;
    let mut output = BufWriter::new(io::stdout().lock());
    let played = play_input(&mut session, &source, &mut output).and_then(|()| Ok(output.flush()?));
    // What was played before a mistake is still worth having.
    if let Some(path) = &arguments.record {
        write_file(path, session.replay().to_bytes())?;
    }
    if let Some(path) = &arguments.screenshot {
        write_picture(path, &still(&session, &source))?;
    }
    played
}

fn play_input(session: &mut Session, source: &Source, output: &mut impl Write) -> Done {
    let (mut input, mut word) = (io::stdin().lock(), Vec::new());
    loop {
        // The other end of a pipe may be waiting for an answer before it says more.
        output.flush()?;
        let arrived = input.fill_buf()?;
        for &byte in arrived {
            if byte.is_ascii_whitespace() || word.len() == LONGEST_WORD {
                play_word(&word, session, source, output)?;
                word.clear();
            } else {
                word.push(byte);
            }
        }
        match arrived.len() {
            0 => {
                return play_word(&word, session, source, output)
                    .and_then(|()| play_word(b"print", session, source, output));
            }
            length => input.consume(length),
        }
    }
}

fn play_word(bytes: &[u8], session: &mut Session, source: &Source, output: &mut impl Write) -> Done {
    // A file may start with a byte-order mark, and Unicode has more spaces than ASCII.
    for word in String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').split_whitespace() {
        let word = Word::parse(word, &session.game().spec).map_err(Failure::WrongCall)?;
        word.play(session).map_err(|fault| source.locate(fault))?;
        if word == Word::Print {
            writeln!(output, "{}", state_json(session.engine()).map_err(|fault| source.locate(fault))?)?;
        }
    }
    Ok(())
}
