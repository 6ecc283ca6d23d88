//! What passes over a game while it is shown: flashes, messages, sounds and prints.

use std::collections::VecDeque;
use std::time::Duration;

use crate::app::clock::TICK;
use crate::engine::{Notice, Presentation, Sound};
use crate::view::Effect;

const PRINT_TIME: Duration = Duration::from_secs(6);
const MAX_PRINTED: usize = 6;
const MAX_MESSAGES: usize = 4;

#[derive(Default)]
pub struct Effects {
    /// Each with the time at which it ends.
    showing: Vec<(Notice, Duration)>,
    printed: VecDeque<(String, Duration)>,
    sounds: Vec<Sound>,
}

impl Effects {
    pub fn update(&mut self, now: Duration, printed: VecDeque<String>) {
        self.showing.retain(|(_, end)| *end > now);
        self.printed.extend(printed.into_iter().map(|line| (line, now + PRINT_TIME)));
        self.printed.drain(..self.printed.len().saturating_sub(MAX_PRINTED));
        self.printed.retain(|(_, end)| *end > now);
    }

    pub fn add(&mut self, notices: Vec<Notice>, now: Duration, rules: &Presentation, is_still: bool) {
        let mut heard = Vec::new();
        for notice in notices {
            match notice {
                Notice::Sound(name) if heard.contains(&name) => {}
                Notice::Sound(name) => {
                    self.sounds.extend(rules.sounds.get(&name).cloned());
                    heard.push(name);
                }
                _ if is_still && !is_message(&notice) => {}
                _ => self.show(notice, now),
            }
        }
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        let changes =
            self.showing.iter().map(|(notice, end)| if is_message(notice) { *end } else { now + TICK });
        changes.chain(self.printed.iter().map(|(_, end)| *end)).min()
    }

    pub fn showing(&self, now: Duration) -> Vec<Effect<'_>> {
        let left = |notice, end: &Duration| end.saturating_sub(now).div_duration_f32(lifetime(notice));
        self.showing
            .iter()
            .map(|(notice, end)| Effect { notice, progress: 1.0 - left(notice, end) })
            .collect()
    }

    pub fn printed(&self) -> Vec<&str> {
        self.printed.iter().map(|(line, _)| &**line).collect()
    }

    fn show(&mut self, notice: Notice, now: Duration) {
        // The cells of a piece that cleared rows are no longer where it settled.
        if matches!(notice, Notice::RowCleared(_)) {
            self.showing.retain(|(shown, _)| !matches!(shown, Notice::Locked(_)));
        }
        self.showing.retain(|(shown, _)| *shown != notice);
        let messages = self.showing.iter().filter(|(shown, _)| is_message(shown)).count();
        if is_message(&notice)
            && messages >= MAX_MESSAGES
            && let Some(oldest) = self.showing.iter().position(|(shown, _)| is_message(shown))
        {
            self.showing.remove(oldest);
        }
        let end = now + lifetime(&notice);
        self.showing.push((notice, end));
    }
}

fn lifetime(notice: &Notice) -> Duration {
    Duration::from_millis(match notice {
        Notice::Message(_) => 1500,
        Notice::RowCleared(_) => 220,
        _ => 130,
    })
}

fn is_message(notice: &Notice) -> bool {
    matches!(notice, Notice::Message(_))
}
