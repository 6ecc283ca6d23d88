//! What the live game shows: its hints, its status, its results and its shape sheet.

use std::time::Duration;

use super::{Phase, Play};
use crate::app::follower::Follower;
use crate::app::inspector::inside;
use crate::app::library::Library;
use crate::app::preferences::Preferences;
use crate::app::results::{card, not_ranked};
use crate::app::seat::bare_board;
use crate::engine::{Action, Spec};
use crate::input::{Bindings, Command, Intent};
use crate::journal::Session;
use crate::report::Report;
use crate::script::Source;
use crate::store::{Placing, Settings};
use crate::view::{self, Card, Frame, Hint, Scene, Size, Status, Tone};

const PIECE_HINTS: [(Action, &str); 5] = [
    (Action::Down, "down"),
    (Action::Rotate, "turn"),
    (Action::RotateBack, "back"),
    (Action::Drop, "drop"),
    (Action::Hold, "hold"),
];

const COMMAND_HINTS: [(Command, &str); 7] = [
    (Command::Pause, "pause"),
    (Command::Restart, "new"),
    (Command::Rewind, "undo"),
    (Command::Bot, "bot"),
    (Command::Sheet, "shapes"),
    (Command::Shadow, "shadow"),
    (Command::Grid, "grid"),
];

/// What a window with the default settings would show of this game.
pub fn still(session: &Session, source: &Source) -> Scene {
    let game = session.game();
    let bindings = Bindings::defaults(Some(&game.spec));
    let card = game.is_over().then(|| card(session, &Placing::default(), prompt(&bindings, "new game")));
    let board = view::Board { card, ..bare_board(session.engine(), &game, &Settings::default()) };
    view::boards(Size::DEFAULT, &frame(session, source.label(), &bindings), &[board], None)
}

impl Play {
    pub fn scene(
        &self,
        size: Size,
        now: Duration,
        news: Option<Status>,
        preferences: &Preferences,
        library: &Library,
    ) -> Scene {
        let bindings = preferences.bindings(self.spec().as_deref());
        let frame = Frame { status: news, ..self.frame(&bindings) };
        let Some(session) = self.session() else {
            let advice = ("The game will start when you save a fix.".to_owned(), Tone::Plain);
            return view::text_page(size, &frame, &[advice]);
        };
        if let Some(pages) = &self.sheet {
            return sheet_page(pages, &session.game().spec, size, frame).0;
        }
        let games = Vec::from_iter(self.seats.iter().map(|seat| seat.engine().game()));
        let boards =
            self.seats.iter().zip(&games).map(|(seat, game)| seat.board(game, preferences.settings(), now));
        let mut boards = Vec::from_iter(boards);
        boards[0].card = self.card(session, &bindings, library);
        boards[0].inside = self.is_inspecting.then(|| inside(session.engine()));
        let status = frame.status.clone().or_else(|| self.status(session, &bindings, library));
        view::boards(size, &Frame { status, ..frame }, &boards, None)
    }

    /// False unless the sheet is open and this turns its page.
    pub fn turn_sheet_page(&mut self, intent: Intent, size: Size, preferences: &Preferences) -> bool {
        let (Some(spec), Some(mut pages)) = (self.spec(), self.sheet.clone()) else { return false };
        match intent {
            Intent::PageUp => _ = pages.pop(),
            Intent::PageDown => {
                let (_, next) =
                    sheet_page(&pages, &spec, size, self.frame(&preferences.bindings(Some(&spec))));
                if next < spec.shapes.len() {
                    pages.push(next);
                }
            }
            _ => return false,
        }
        self.sheet = Some(pages);
        true
    }

    fn frame(&self, bindings: &Bindings) -> Frame {
        let file = self.follower().map_or("from a replay".to_owned(), |follower| follower.source().label());
        let plain = match self.session() {
            Some(session) => frame(session, file, bindings),
            None => Frame { title: self.origin.name.clone(), subtitle: file, ..Frame::default() },
        };
        let failed_step = if let Phase::Failed(report) = &self.phase { Some(report) } else { None };
        Frame { error: self.broken_save().or(failed_step).map(Report::lines).unwrap_or_default(), ..plain }
    }

    fn broken_save(&self) -> Option<&Report> {
        self.follower().and_then(Follower::error)
    }

    fn card(&self, session: &Session, bindings: &Bindings, library: &Library) -> Option<Card> {
        match (&self.phase, session.progress()) {
            (Phase::Undoing(_), Some(progress)) => Some(Card::progress("Going back", progress, "Esc cancel")),
            (_, Some(progress)) => {
                Some(Card::progress("Going back", progress, &prompt(bindings, "new game")))
            }
            (Phase::Ended(_), None) => {
                let restart = if self.next_level().is_some() { "next level" } else { "new game" };
                let mut card = card(
                    session,
                    library.placing().unwrap_or(&Placing::default()),
                    prompt(bindings, restart),
                );
                if library.has_work() {
                    card.verdict = Some(("Checking earlier scores…".to_owned(), Tone::Faint));
                }
                Some(card)
            }
            _ => None,
        }
    }

    fn status(&self, session: &Session, bindings: &Bindings, library: &Library) -> Option<Status> {
        let offer = match (library.unfinished().first(), bindings.hint(Command::Continue)) {
            (Some(game), Some(key)) if session.game().moves < 3 => {
                Some(format!("{key} continues your last game of {}.", game.origin.name))
            }
            _ => None,
        };
        let text = match (&self.phase, offer) {
            _ if self.is_going_back() => return None,
            (Phase::Failed(_), _) if !session.is_whole() => "This game cannot go on.".to_owned(),
            (Phase::Failed(_), _) => "Paused just before the error. Save a fix to go on.".to_owned(),
            (Phase::Running(_) | Phase::Ended(_), _) if self.broken_save().is_some() => {
                "The last good rules are still running.".to_owned()
            }
            _ if self.broken_save().is_some() => "Paused, under the last good rules.".to_owned(),
            (Phase::Ended(_), _) => return None,
            (Phase::Running(_), Some(offer)) => offer,
            (Phase::Running(_), None) if self.has_bot() => {
                "The bot is playing. Any game key takes over.".to_owned()
            }
            (Phase::Running(_), None) => return None,
            _ if self.is_inspecting => match bindings.hint(Command::Step) {
                Some(key) => format!("Paused. {key} steps one tick."),
                None => "Paused.".to_owned(),
            },
            (_, Some(offer)) => format!("Paused. {offer}"),
            (_, None) => "Paused. Any game key resumes.".to_owned(),
        };
        Some((text, Tone::Notable))
    }
}

/// The page, and the first shape after it.
fn sheet_page(pages: &[usize], spec: &Spec, size: Size, frame: Frame) -> (Scene, usize) {
    let first = pages.last().copied().filter(|first| *first < spec.shapes.len()).unwrap_or(0);
    let about = format!("{} shapes as they turn. The dot is the first cell.", spec.shapes.len());
    let hints = vec![Hint::new("PageUp PageDown", "more shapes"), Hint::new("Esc", "back")];
    let frame = Frame { status: frame.status.or(Some((about, Tone::Faint))), hints, ..frame };
    let (scene, shown) = view::sheet_page(size, &frame, &spec.shapes, first);
    (scene, first + shown)
}

fn prompt(bindings: &Bindings, restart: &str) -> String {
    let restart = bindings.hint(Command::Restart).map(|key| format!("{key} {restart}   "));
    restart.unwrap_or_default() + "Esc menu"
}

fn frame(session: &Session, file: String, bindings: &Bindings) -> Frame {
    let spec = session.game().spec.clone();
    let about = &spec.presentation;
    let options = &session.journal().setup.options;
    let level = about.levels().map(|levels| levels.name_of(&levels.chosen(options)));
    Frame {
        title: level.map_or(about.name.clone(), |level| format!("{}: {level}", about.name)),
        badge: session.unranked().map_or("", not_ranked),
        subtitle: file,
        hints: hints(&spec, bindings),
        ..Frame::default()
    }
}

fn hints(spec: &Spec, bindings: &Bindings) -> Vec<Hint> {
    let mut moves = vec![Action::Left, Action::Right];
    let mut keyed = Vec::new();
    if spec.has_dealer {
        keyed.extend(PIECE_HINTS.map(|(action, meaning)| (Command::Play(action), meaning)));
    } else {
        // With no piece to turn, the arrows are just four directions.
        moves.extend([Action::Rotate, Action::Down]);
    }
    keyed.extend(spec.extra_actions.iter().map(|extra| (Command::Play(extra.action), &*extra.name)));
    let is_about_pieces = |command| matches!(command, Command::Bot | Command::Sheet | Command::Shadow);
    keyed.extend(
        COMMAND_HINTS.into_iter().filter(|(command, _)| spec.has_dealer || !is_about_pieces(*command)),
    );

    let moves = moves.into_iter().filter_map(|action| bindings.hint(Command::Play(action)));
    let mut hints = vec![Hint::new(Vec::from_iter(moves).join(" "), "move")];
    hints.retain(|hint| !hint.key.is_empty());
    hints.extend(
        keyed.into_iter().filter_map(|(command, meaning)| Some(Hint::new(bindings.hint(command)?, meaning))),
    );
    hints.push(Hint::new("Esc", "menu"));
    hints
}
