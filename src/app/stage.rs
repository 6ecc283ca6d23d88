//! What passes over a game while it is shown, live or replayed: effects, messages, sounds and prints.

use std::collections::VecDeque;
use std::time::Duration;

use super::clock::TICK;
use super::shared::Shared;
use crate::engine::Notice;
use crate::script::LuaEngine;
use crate::store::Settings;
use crate::view::{self, Effect, Style};

const PRINT_TIME: Duration = Duration::from_secs(6);
const MAX_PRINTED: usize = 6;
const MAX_MESSAGES: usize = 4;

#[derive(Default)]
pub struct Stage {
    /// Each with the time at which it ends.
    effects: Vec<(Notice, Duration)>,
    printed: VecDeque<(String, Duration)>,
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

impl Stage {
    /// Drops what has ended, and takes in what the game has said since the last call.
    pub fn update(&mut self, engine: Option<&LuaEngine>, shared: &mut Shared) {
        let now = shared.now;
        self.effects.retain(|(_, end)| *end > now);
        self.printed.extend(shared.console.take_recent().into_iter().map(|line| (line, now + PRINT_TIME)));
        self.printed.drain(..self.printed.len().saturating_sub(MAX_PRINTED));
        self.printed.retain(|(_, end)| *end > now);

        let Some(mut game) = engine.map(LuaEngine::game_mut) else { return };
        let mut heard = Vec::new();
        for notice in game.notices.as_mut().map(std::mem::take).unwrap_or_default() {
            match notice {
                Notice::Sound(name) if heard.contains(&name) => {}
                Notice::Sound(name) => {
                    game.spec
                        .presentation
                        .sounds
                        .get(&name)
                        .into_iter()
                        .for_each(|sound| shared.play_sound(sound));
                    heard.push(name);
                }
                _ if shared.settings.reduced_motion && !is_message(&notice) => {}
                _ => self.show(notice, now),
            }
        }
    }

    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        let effects =
            self.effects.iter().map(|(notice, end)| if is_message(notice) { *end } else { now + TICK });
        effects.chain(self.printed.iter().map(|(_, end)| *end)).min()
    }

    pub fn view<'a>(
        &'a self,
        engine: &LuaEngine,
        game: &'a crate::engine::Game,
        settings: &Settings,
        now: Duration,
    ) -> view::Play<'a> {
        let effect = |(notice, end): &'a (Notice, Duration)| Effect {
            notice,
            progress: 1.0 - end.saturating_sub(now).div_duration_f32(lifetime(notice)),
        };
        view::Play {
            game,
            figures: game
                .spec
                .presentation
                .figures
                .iter()
                .map(|figure| engine.rules().state_value(&figure.key))
                .collect(),
            style: Style { shadow: settings.shadow, grid: settings.grid, patterns: settings.patterns },
            effects: self.effects.iter().map(effect).collect(),
            printed: self.printed.iter().map(|(line, _)| &**line).collect(),
            card: None,
            timeline: None,
        }
    }

    fn show(&mut self, notice: Notice, now: Duration) {
        // The cells of a piece that cleared rows are no longer where it settled.
        if matches!(notice, Notice::RowCleared(_)) {
            self.effects.retain(|(shown, _)| !matches!(shown, Notice::Locked(_)));
        }
        self.effects.retain(|(shown, _)| *shown != notice);
        let mut messages = self
            .effects
            .iter()
            .enumerate()
            .filter(|(_, (shown, _))| is_message(shown))
            .map(|(index, _)| index);
        if let Some(oldest) =
            messages.next().filter(|_| is_message(&notice) && messages.count() + 1 >= MAX_MESSAGES)
        {
            self.effects.remove(oldest);
        }
        let end = now + lifetime(&notice);
        self.effects.push((notice, end));
    }
}
