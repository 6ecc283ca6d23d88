//! What rules that began blank still need, all at once.

use mlua::{Table, Value};

use super::table::RuleValues;
use crate::engine::Spec;
use crate::script::problem::{Checked, Problem};

/// The rules that a game of falling pieces needs, what happens without each, and one way to give it.
const USUAL: [(&str, &str, &str); 7] = [
    ("shapes", "there are no pieces", r###"rules.shapes = { { name = "O", cells = "##/##" } }"###),
    ("next_shape", "none is dealt", r#"rules.next_shape = require("lib.deal").bag"#),
    ("spawn", "pieces appear at the left", r#"rules.spawn = require("lib.box").spawn"#),
    ("gravity", "pieces do not fall", "rules.gravity = 1 / 30"),
    ("rotate", "pieces do not turn", r#"rules.rotate = require("lib.box").rotate"#),
    ("score", "pieces score nothing", "function rules.score(lines) return lines end"),
    ("judge", "the bot cannot play", r#"rules.judge = require "lib.judge""#),
];

/// A sentence for each of those that was never assigned. A game without pieces needs none of them.
pub fn lacks(rules: &RuleValues, spec: &Spec) -> Vec<String> {
    let is_needed = |rule: &str| match rule {
        "shapes" => !spec.has_dealer,
        // Shapes that are made in play may bring their own turns.
        "rotate" if spec.has_dealer && spec.shapes.is_empty() => false,
        "rotate" => spec.shapes.iter().all(|shape| shape.orientations.len() == 1),
        "score" => !rules.was_assigned("clear") && !rules.was_assigned("resolve"),
        _ => true,
    };
    let is_without_pieces = !spec.has_dealer && spec.shapes.is_empty() && has_any_listener(rules);
    if is_without_pieces {
        return Vec::new();
    }
    let missing = USUAL.iter().filter(|(rule, ..)| is_needed(rule) && !rules.was_assigned(rule));
    missing.map(|(rule, effect, way)| format!("without rules.{rule} {effect}; try: {way}")).collect()
}

/// # Errors
/// If the rules have shapes but do not say whether to deal them, or if nothing can happen at all.
pub fn expect_a_game(rules: &RuleValues, spec: &Spec) -> Checked<()> {
    let is_meant = rules.was_assigned("next_shape") || spec.shapes.is_empty();
    if spec.has_dealer || (is_meant && has_any_listener(rules)) {
        return Ok(());
    }
    let without_pieces = "a game that deals no pieces sets rules.next_shape = false, and has listeners";
    let notes = [lacks(rules, spec), vec![without_pieces.to_owned()]].concat();
    Err(Problem::new("rules.next_shape is missing, so nothing would happen").hint(notes.join("\n")))
}

fn has_any_listener(rules: &RuleValues) -> bool {
    rules.listeners.pairs::<Value, Table>().flatten().any(|(_, list)| list.raw_len() > 0)
}
