//! Choosing a landing, and pressing the keys that reach it.

use std::rc::Rc;

use super::{Landing, Measures, Search, measure};
use crate::engine::{Action, Game, Piece, Plain, Pose, ROW, Shape, TICKS_PER_SECOND};
use crate::journal::{Session, Standing};
use crate::script::{Carried, Console, Fault, LuaEngine, Script};

/// Ticks after a shift or a turn, and after a drop: slow enough to watch.
const KEY_PACE: u32 = 3;
const PIECE_PACE: u32 = 6;

/// From this gravity on, waiting between keys would spoil the plan.
const HURRY: i64 = ROW / 8;

/// Listeners can undo every plan. After this many keys the bot lets the piece go where it is.
const PATIENCE: u32 = 300;

struct Plan {
    shape: Rc<Shape>,
    landing: Pose,
    path: Vec<(Pose, Option<Action>)>,
}

/// Added to the judge's opinion of the piece on the board, to steer the bot somewhere it would not go.
pub type Bias = Box<dyn Fn(&Game, &Piece, &Measures) -> f64>;

/// It looks ahead in a Lua state of its own, so it cannot disturb the game.
#[derive(Default)]
pub struct Bot {
    /// The version of the scripts, and an engine that runs it.
    imagination: Option<(u32, LuaEngine)>,
    search: Search,
    plan: Option<Plan>,
    piece_number: u32,
    /// On that piece.
    keys_spent: u32,
    rows: Vec<u64>,
    bias: Option<Bias>,
}

impl Bot {
    pub fn with_bias(bias: Bias) -> Bot {
        Bot { bias: Some(bias), ..Bot::default() }
    }

    /// Presses the keys that are due now, and says how many ticks should pass before the next call.
    pub fn play(&mut self, session: &mut Session) -> Result<u32, Fault> {
        loop {
            let spec = session.game().spec.clone();
            let gravity = session.game().gravity;
            let pieces = session.game().pieces;
            let room = session.game().drop_distance();
            let piece = session.game().piece.clone();
            if self.piece_number != pieces {
                self.piece_number = pieces;
                self.keys_spent = 0;
                self.plan = None;
                session.release(Action::Down);
            }
            let Some(piece) = piece else { return Ok(1) };
            let key = if self.keys_spent < PATIENCE { self.next_key(session, &piece)? } else { None };
            let is_raw = |key: Action| spec.raw_keys & spec.bit(key) != 0;
            match key {
                None if spec.allows(Action::Drop) && spec.drop_locks => {
                    return session.tap(Action::Drop).map(|()| PIECE_PACE);
                }
                None => return hold_down(session, true),
                // Down may settle a piece on contact, so gravity brings it the last row of a slide.
                Some(Action::Down) if is_raw(Action::Down) => {
                    return hold_down(session, room > 1 || gravity == 0);
                }
                Some(key) => {
                    self.keys_spent += 1;
                    session.release(Action::Down);
                    session.tap(key)?;
                    if is_raw(key) {
                        return Ok(1);
                    } else if key != Action::Down && gravity < HURRY {
                        return Ok(KEY_PACE);
                    } else if session.game().pieces != pieces {
                        return Ok(PIECE_PACE);
                    }
                }
            }
        }
    }

    /// Plays until the game ends, `pieces` have settled, or a piece has stayed up for ten minutes.
    pub fn play_until(&mut self, session: &mut Session, pieces: u32) -> Result<(), Fault> {
        const STALLED: u32 = 10 * 60 * TICKS_PER_SECOND;
        let mut last_settled = Standing::of(&session.game());
        loop {
            let now = Standing::of(&session.game());
            if now.pieces != last_settled.pieces {
                last_settled = now;
            }
            if now.outcome.is_some() || now.pieces >= pieces || now.ticks - last_settled.ticks > STALLED {
                return Ok(());
            }
            let ticks = self.play(session)?;
            if session.game().pieces < pieces {
                session.wait(ticks)?;
            }
        }
    }

    /// Follows the plan, or plans again if the piece has strayed from it.
    fn next_key(&mut self, session: &Session, piece: &Piece) -> Result<Option<Action>, Fault> {
        let step = |plan: &Plan| plan.path.iter().rfind(|(pose, _)| *pose == piece.pose).map(|(_, key)| *key);
        let plan = self.plan.take().filter(|plan| Rc::ptr_eq(&plan.shape, &piece.shape));
        self.plan = match plan {
            Some(plan) if step(&plan).is_some() => Some(plan),
            strayed => self.make_plan(session, piece, strayed.map(|plan| plan.landing)).map_err(|fault| {
                fault.with_note("the bot was looking ahead, in a Lua state where no listener has run")
            })?,
        };
        Ok(self.plan.as_ref().and_then(step).flatten())
    }

    fn make_plan(
        &mut self,
        session: &Session,
        piece: &Piece,
        wanted: Option<Pose>,
    ) -> Result<Option<Plan>, Fault> {
        let engine = match self.imagination.take() {
            Some((version, engine)) if version == session.version() => engine,
            _ => {
                let setup = &session.journal().setup;
                let scripts = session.engine().rules().scripts();
                let script = Script::from_texts(scripts, setup.seed, &Console::default())?;
                let game = Game::new(script.spec().clone());
                script.attach(game, &setup.options, &Carried::at_start(Plain::default()))?
            }
        };
        *engine.game_mut() = session.game().clone();
        let carried = session.engine().rules().carried();
        engine.rules().imagine(&carried)?;
        let still_reachable =
            self.search.run(&engine)?.iter().find(|landing| Some(landing.pose) == wanted).copied();
        let chosen = match still_reachable {
            Some(landing) => Some(landing),
            None => self.best_landing(&engine, &piece.shape, &carried)?,
        };
        self.imagination = Some((session.version(), engine));
        Ok(chosen.map(|landing| Plan {
            shape: piece.shape.clone(),
            landing: landing.pose,
            path: self.search.path(landing),
        }))
    }

    /// The judge sees the board with the piece's cells written, before any rows go.
    fn best_landing(
        &mut self,
        engine: &LuaEngine,
        shape: &Rc<Shape>,
        carried: &Carried,
    ) -> Result<Option<Landing>, Fault> {
        let mut best = None;
        engine.game_mut().piece = None;
        // A judge may run `rules.resolve` to see where a chain ends, which changes more than the piece's cells.
        let untouched = engine.game().spec.has_resolve.then(|| engine.game().clone());
        for &landing in self.search.landings() {
            let piece = Piece::new(shape.clone(), landing.pose);
            let measures = measure(&engine.game(), shape, landing.pose, &mut self.rows);
            let bias = self.bias.as_ref().map_or(0.0, |bias| bias(&engine.game(), &piece, &measures));
            engine.game_mut().board.stamp(&piece);
            engine.game_mut().settled = Some(piece.clone());
            let merit = engine.rules().judge(measures.by_name())? + bias;
            if let Some(untouched) = &untouched {
                engine.game_mut().clone_from(untouched);
                engine.rules().imagine_again(carried)?;
            } else {
                for (x, y) in piece.cells() {
                    engine.game_mut().board.set(x, y, None);
                }
            }
            if best.is_none_or(|(highest, _)| merit > highest) {
                best = Some((merit, landing));
            }
        }
        Ok(best.map(|(_, landing)| landing))
    }
}

fn hold_down(session: &mut Session, wanted: bool) -> Result<u32, Fault> {
    if !wanted {
        session.release(Action::Down);
    } else if !session.game().is_held(Action::Down) {
        session.press(Action::Down)?;
    }
    Ok(1)
}
