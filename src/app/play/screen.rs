//! What the live game shows: its hints, its status, its results and its shape sheet.

use std::time::Duration;

use super::Play;
use crate::app::menu::result_of;
use crate::app::shared::Shared;
use crate::app::stage::Stage;
use crate::engine::{Action, Outcome, Spec, TICKS_PER_SECOND};
use crate::journal::{Session, Summary};
use crate::script::{Fault, Source};
use crate::store::{Bindings, Command, Placing, Settings};
use crate::text::{grouped, stopwatch};
use crate::view::{self, Card, Frame, Hint, Scene, Size, Tone};

/// What a window with the default settings would show of this game.
pub fn still(session: &Session, source: &Source) -> Scene {
    let (game, settings, stage) = (session.game(), Settings::default(), Stage::default());
    let bindings = Bindings::new(&settings.keys, &settings.mod_keys, Some(&game.spec));
    let card = game.is_over().then(|| card(&session.summary(), &Placing::default(), &bindings));
    let view = view::Play { card, ..stage.view(session.engine(), &game, &settings, Duration::ZERO) };
    view::play(Size::DEFAULT, &frame(&game.spec, source.label(), &bindings), &view)
}

impl Play {
    pub fn scene(&self, size: Size, shared: &Shared) -> Scene {
        let Some(session) = &self.session else {
            let advice = ("The game will start when you save a fix.".to_owned(), Tone::Plain);
            return view::text_page(size, &self.frame(shared), &[advice]);
        };
        let game = session.game();
        if let Some(pages) = &self.sheet {
            return self.sheet_page(pages, &game.spec, size, shared).0;
        }
        let card = self
            .ending
            .as_ref()
            .map(|(placing, _)| card(&session.summary(), placing, &shared.bindings(Some(&game.spec))));
        let view =
            view::Play { card, ..self.stage.view(session.engine(), &game, &shared.settings, shared.now) };
        view::play(size, &self.frame(shared), &view)
    }

    pub(super) fn turn_sheet_page(&mut self, forward: bool, size: Size, shared: &Shared) {
        let Some((spec, mut pages)) = self.spec().zip(self.sheet.take()) else { return };
        let next = self.sheet_page(&pages, &spec, size, shared).1;
        if !forward {
            pages.pop();
        } else if next < spec.shapes.len() {
            pages.push(next);
        }
        self.sheet = Some(pages);
    }

    /// The page, and the first shape after it.
    fn sheet_page(&self, pages: &[usize], spec: &Spec, size: Size, shared: &Shared) -> (Scene, usize) {
        let first = pages.last().copied().filter(|first| *first < spec.shapes.len()).unwrap_or(0);
        let about = format!("{} shapes as they turn. The dot is the first cell.", spec.shapes.len());
        let hints = vec![Hint::new("PageUp PageDown", "more shapes"), Hint::new("Esc", "back")];
        let frame =
            Frame { status: shared.status().or(Some((about, Tone::Faint))), hints, ..self.frame(shared) };
        let (scene, shown) = view::sheet_page(size, &frame, &spec.shapes, first);
        (scene, first + shown)
    }

    fn frame(&self, shared: &Shared) -> Frame {
        let (spec, file) = (
            self.spec(),
            self.follower().map_or("from a replay".to_owned(), |follower| follower.source().label()),
        );
        let bindings = shared.bindings(spec.as_deref());
        let plain = match &spec {
            Some(spec) => frame(spec, file, &bindings),
            None => Frame { title: self.origin.name.clone(), subtitle: file, ..Frame::default() },
        };
        let fault = self.broken_save.as_ref().or(self.failed_step.as_ref()).map(Fault::lines);
        Frame {
            status: shared.status().or_else(|| self.status(&bindings, shared)),
            fault: fault.unwrap_or_default(),
            ..plain
        }
    }

    fn status(&self, bindings: &Bindings, shared: &Shared) -> Option<(String, Tone)> {
        let session = self.session.as_ref()?;
        let offer = shared.unfinished.as_ref().filter(|_| session.game().pieces < 3);
        let text = match (&self.broken_save, offer) {
            _ if self.failed_step.is_some() => {
                "Paused just before the error. Save a fix to go on.".to_owned()
            }
            (Some(_), _) if self.clock.is_some() => "The last good rules are still running.".to_owned(),
            (Some(_), _) => "Paused, under the last good rules.".to_owned(),
            _ if self.ending.is_some() => return None,
            (None, Some(game)) => format!(
                "{} continues your last game of {}.",
                first_key(bindings, Command::Continue),
                game.rules_name
            ),
            _ if self.clock.is_none() => "Paused. Any game key resumes.".to_owned(),
            _ if self.pilot.is_some() => "The bot is playing. Any game key takes over.".to_owned(),
            _ => return None,
        };
        Some((text, Tone::Notable))
    }
}

fn first_key(bindings: &Bindings, command: Command) -> String {
    bindings.keys(command).first().map(ToString::to_string).unwrap_or_default()
}

fn frame(spec: &Spec, file: String, bindings: &Bindings) -> Frame {
    let key = |command| first_key(bindings, command);
    let (left, right) = (key(Command::Play(Action::Left)), key(Command::Play(Action::Right)));
    let actions = [
        (Action::Down, "down"),
        (Action::Rotate, "turn"),
        (Action::RotateBack, "back"),
        (Action::Drop, "drop"),
        (Action::Hold, "hold"),
    ];
    let actions =
        actions.into_iter().chain(spec.extra_actions.iter().map(|extra| (extra.action, &*extra.name)));
    let commands = [
        (Command::Pause, "pause"),
        (Command::Restart, "new"),
        (Command::Rewind, "undo"),
        (Command::Bot, "bot"),
        (Command::Sheet, "shapes"),
        (Command::Shadow, "shadow"),
        (Command::Grid, "grid"),
    ];
    let keyed = actions
        .filter(|(action, _)| spec.allows(*action))
        .map(|(action, meaning)| (Command::Play(action), meaning))
        .chain(commands);
    let mut hints = vec![Hint::new(format!("{left} {right}"), "move")];
    hints.extend(
        keyed.map(|(command, meaning)| Hint::new(key(command), meaning)).filter(|hint| !hint.key.is_empty()),
    );
    hints.push(Hint::new("Esc", "menu"));
    Frame { title: spec.presentation.name.clone(), subtitle: file, hints, ..Frame::default() }
}

fn card(summary: &Summary, placing: &Placing, bindings: &Bindings) -> Card {
    let standing = summary.standing;
    let pace = f64::from(standing.pieces) * f64::from(TICKS_PER_SECOND)
        / f64::from(standing.ticks.max(TICKS_PER_SECOND));
    let mut rows = vec![
        ("Score", grouped(standing.score)),
        ("Lines", grouped(standing.lines.into())),
        ("Time", stopwatch(standing.ticks)),
        ("Pieces/second", format!("{pace:.2}")),
    ];
    let is_best = placing.place == Some(1);
    rows.extend(
        placing
            .earlier_best
            .iter()
            .map(|best| (if is_best { "Best before" } else { "Personal best" }, result_of(best))),
    );
    let verdict = match placing.place {
        Some(1) => Some(("A new personal best!".to_owned(), Tone::Good)),
        Some(place) => Some((format!("Number {place} in your scores"), Tone::Notable)),
        None => summary.assisted.then(|| ("Practice: not ranked".to_owned(), Tone::Faint)),
    };
    Card {
        title: if standing.outcome == Some(Outcome::Won) { "Finished" } else { "Game over" }.to_owned(),
        rows: rows.into_iter().map(|(label, value)| (label.to_owned(), value)).collect(),
        verdict,
        prompt: format!("{} new game   Esc menu", first_key(bindings, Command::Restart)),
    }
}
