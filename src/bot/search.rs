//! Every place where the falling piece can come to rest, and the keys that take it there.

use std::rc::Rc;

use crate::engine::{Action, Board, Engine, Game, Pose, ROW, Rules, SKY, Shape, try_turn};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    pub pose: Pose,
    /// The node from which the piece falls straight there.
    node: usize,
}

#[derive(Clone, Copy)]
struct Node {
    pose: Pose,
    /// The node before, and the key pressed there.
    came_by: Option<(usize, Action)>,
}

/// A set of poses: for each orientation and top row, a mask of left columns.
#[derive(Default)]
struct Poses {
    masks: Vec<u64>,
    rows: i32,
    first_row: i32,
}

impl Poses {
    fn reset(&mut self, board: &Board, shape: &Shape) {
        self.first_row = board.rows().start - SKY;
        self.rows = board.height() - self.first_row;
        self.masks.clear();
        self.masks.resize(self.rows as usize * shape.orientations.len(), 0);
    }

    /// Files a pose that fits under orientation `kind`. False if it was there already.
    fn insert(&mut self, shape: &Shape, pose: Pose, kind: usize) -> bool {
        let cells = &shape.orientations[pose.turns];
        let mask = &mut self.masks[(kind as i32 * self.rows + pose.y + cells.top - self.first_row) as usize];
        let before = *mask;
        *mask |= 1 << (pose.x + cells.left);
        *mask != before
    }
}

/// A breadth-first search, so each path is a shortest one. It keeps its buffers between runs.
#[derive(Default)]
pub struct Search {
    nodes: Vec<Node>,
    landings: Vec<Landing>,
    visited: Poses,
    landed: Poses,
    /// Rows that gravity takes the piece down after each key.
    pull: i32,
}

impl Search {
    /// Searches from the engine's falling piece, which it moves about on the way. No listener is told.
    /// Landings with the same cells and the same colours count once.
    pub fn run<R: Rules>(&mut self, engine: &Engine<R>) -> Result<&[Landing], R::Error> {
        self.nodes.clear();
        self.landings.clear();
        let Some(piece) = engine.game().piece.clone() else { return Ok(&self.landings) };
        let shape = &piece.shape;
        let spec = engine.game().spec.clone();
        let board = engine.game().board.clone();
        if !board.fits(shape, piece.pose) {
            return Ok(&self.landings);
        }
        self.pull = pull(&engine.game());
        self.visited.reset(&board, shape);
        self.landed.reset(&board, shape);
        let kinds = kinds(shape);
        let open_air = open_air(&board, shape);
        let keys = [
            Action::Rotate,
            Action::RotateBack,
            Action::RotateTwice,
            Action::Left,
            Action::Right,
            Action::Down,
        ];
        let keys: Vec<Action> = keys.into_iter().filter(|key| spec.allows(*key)).collect();

        self.visit(shape, Node { pose: piece.pose, came_by: None });
        for node in 0.. {
            let Some(&Node { pose, came_by }) = self.nodes.get(node) else { break };
            if !matches!(came_by, Some((_, Action::Down))) {
                let rest = pose.moved((0, board.drop_distance(shape, pose)));
                if self.landed.insert(shape, rest, kinds[rest.turns]) {
                    self.landings.push(Landing { pose: rest, node });
                }
            }
            for &key in &keys {
                let fitting = |offset| Some(pose.moved(offset)).filter(|to| board.fits(shape, *to));
                let to = match (key, key.turn()) {
                    (_, Some(turn)) => turned(engine, shape, pose, turn)?.filter(|to| board.fits(shape, *to)),
                    (Action::Left, _) => fitting((-1, 0)),
                    (Action::Right, _) => fitting((1, 0)),
                    _ => fitting((0, (open_air - pose.y).max(1))),
                };
                if let Some(to) = to {
                    let pulled =
                        if self.pull > 0 { board.drop_distance(shape, to).min(self.pull) } else { 0 };
                    self.visit(shape, Node { pose: to.moved((0, pulled)), came_by: Some((node, key)) });
                }
            }
        }
        Ok(&self.landings)
    }

    pub fn landings(&self) -> &[Landing] {
        &self.landings
    }

    /// Each pose on the way to a landing with the key to press there; `None` once the piece can fall straight.
    pub fn path(&self, landing: Landing) -> Vec<(Pose, Option<Action>)> {
        let mut at = self.nodes[landing.node];
        let mut path: Vec<_> =
            (at.pose.y..=landing.pose.y).rev().map(|y| (Pose { y, ..at.pose }, None)).collect();
        while let Some((before, key)) = at.came_by {
            let from = self.nodes[before].pose;
            let last_row = if key == Action::Down { at.pose.y - 1 } else { from.y };
            path.extend((from.y..=last_row).rev().map(|y| (Pose { y, ..from }, Some(key))));
            at = self.nodes[before];
        }
        path.reverse();
        path
    }

    fn visit(&mut self, shape: &Shape, node: Node) {
        if self.visited.insert(shape, node.pose, node.pose.turns) {
            self.nodes.push(node);
        }
    }
}

/// Raw keys take a tick each; other keys take no time, so only instant gravity gets between them.
fn pull(game: &Game) -> i32 {
    if game.has_instant_gravity() || game.spec.raw_keys != 0 { (game.gravity / ROW) as i32 } else { 0 }
}

/// The rules may look at the falling piece to find a kick, so it is put where the turn begins.
fn turned<R: Rules>(
    engine: &Engine<R>,
    shape: &Rc<Shape>,
    from: Pose,
    turn: usize,
) -> Result<Option<Pose>, R::Error> {
    if let Some(piece) = engine.game_mut().piece.as_mut().filter(|piece| Rc::ptr_eq(&piece.shape, shape)) {
        piece.pose = from;
    }
    Ok(try_turn(engine, shape, from, turn)?.map(|(pose, _)| pose))
}

/// For each orientation, the first that looks the same.
fn kinds(shape: &Shape) -> Vec<usize> {
    let all = &shape.orientations;
    let twin =
        |turns: usize| all.iter().position(|other| shape.paint.len() == 1 && other.masks == all[turns].masks);
    (0..all.len()).map(|turns| twin(turns).unwrap_or(turns)).collect()
}

/// The lowest y at which no turn or kick can touch the stack. All rows above it are alike, so Down skips them.
fn open_air(board: &Board, shape: &Shape) -> i32 {
    let bottom = shape.orientations.iter().map(|cells| cells.bottom).max().unwrap_or(0);
    let kicks = shape.orientations.iter().flat_map(|cells| cells.kicks.iter().flatten());
    board.top() - 1 - bottom - kicks.map(|(_, dy)| *dy).fold(0, i32::max)
}
