//! The words that `moonfall run` reads.

use crate::engine::{Action, MAX_TICKS, Spec};
use crate::journal::{Input, Session};
use crate::report::Report;
use crate::script::Fault;
use crate::text::{shorten, suggest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Tap(Action),
    Press(Action),
    Release(Action),
    Wait(u32),
    Print,
}

impl Word {
    pub fn parse(word: &str, spec: &Spec) -> Result<Word, Report> {
        if let Some(ticks) = word.strip_prefix("wait:") {
            let mistake = || {
                Report::new(format!("\"{}\" is not a wait", shorten(word, 40)))
                    .with_note(format!("write wait:N, with 0 to {MAX_TICKS} ticks"))
            };
            return ticks
                .parse()
                .ok()
                .filter(|ticks| *ticks <= MAX_TICKS)
                .map(Word::Wait)
                .ok_or_else(mistake);
        }
        let (kind, name): (fn(Action) -> Word, &str) = match word.as_bytes() {
            b"print" => return Ok(Word::Print),
            [b'+', ..] => (Word::Press, &word[1..]),
            [b'-', ..] => (Word::Release, &word[1..]),
            _ => (Word::Tap, word),
        };
        Some(Action::named(name)).filter(|action| spec.slot(*action).is_some()).map(kind).ok_or_else(|| {
            let known = [spec.action_names(), vec!["wait:N", "print"]].concat();
            Report::new(format!("there is no input called \"{}\"", shorten(word, 40)))
                .with_note(suggest(name, &known))
        })
    }

    /// `Print` is for the caller to do.
    pub fn play(self, session: &mut Session) -> Result<(), Fault> {
        match self {
            Word::Tap(action) => return session.tap(action),
            Word::Press(action) => return session.press(action),
            Word::Wait(ticks) => return session.wait(ticks),
            Word::Release(action) => session.release(action),
            Word::Print => {}
        }
        Ok(())
    }
}

/// The words that play a game again, up to and including the step that failed if one did.
pub fn transcript(session: &Session) -> String {
    let journal = session.journal();
    let game = session.game();
    let (end, failed) =
        session.failure().map_or((journal.end(), None), |(before, step)| (before, Some(step)));
    let last_tick = end.tick + u32::from(failed == Some(None));
    let inputs = journal.entries()[..end.entries].iter().map(|entry| (entry.tick, Some(entry.input)));
    let names = game.spec.action_names();
    let mut words = Vec::<String>::new();
    let mut tick = 0;
    let name = |action| game.spec.slot(action).map_or("", |slot| names[slot]);
    for (at, input) in inputs.chain([(last_tick, failed.flatten())]) {
        words.extend((at > tick).then(|| format!("wait:{}", at - tick)));
        tick = at;
        words.extend(match input {
            Some(Input::Tap(action)) => Some(name(action).to_owned()),
            Some(Input::Press(action)) => Some(format!("+{}", name(action))),
            Some(Input::Release(action)) => Some(format!("-{}", name(action))),
            _ => None,
        });
    }
    words.join(" ")
}
