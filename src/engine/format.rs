//! Every point at which an old replay needs the engine or the sandbox to act as it did when it was recorded.
//!
//! A replay holds its scripts, so a new rule that old scripts never set needs no entry here. Nor does the
//! wording of an error.

use serde::{Deserialize, Serialize};

/// Whose behaviour a version of the scripts was played under. The order of the variants is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    One,
    Two,
}

/// What format 1 did, and later formats do not.
#[derive(Clone, Copy, Debug)]
pub enum Quirk {
    /// `^`, `math.pow` and its kin, the sign of NaN and the sizes of `string.pack` are the machine's own.
    NativeNumbers,
    /// `#` of a list with gaps follows the table's layout even if it has had strings or objects as keys.
    LengthByLayout,
    /// `setmetatable` takes `__mode` out of the metatable, and one that is set later works.
    LateWeakTables,
    /// Reading a global that was never assigned is an error even in a test.
    AskingForGlobalsFails,
    /// `pairs` and `next` refuse two keys that are tables, functions or coroutines.
    ObjectKeysFail,
    /// `print` uses `tostring` on a table, which uses up one of its numbers.
    PrintNumbersTables,
    /// A table that `game.state` or `rules.state` holds twice is copied twice.
    SharedTablesSplit,
    /// Shapes that `next_shape` made are known by their bare names alone.
    MadeShapesByName,
    /// With all 32 slots for actions in use, no key works.
    FullKeyboardIsDead,
    /// `drop_guard` counts from the lock, not from the next piece.
    DropGuardRunsInDelay,
    /// Where Down settles a piece, it goes on repeating for the next.
    DownOutlastsLock,
    /// Overlays stack in the order of their ids.
    OverlaysById,
    /// `game.piece` and its kin have no `paint` and no `data`.
    BarePieces,
    /// The checksum leaves out `game.state` and the generator.
    ShortChecksum,
}

impl Format {
    pub const CURRENT: Format = Format::Two;

    pub fn has(self, _: Quirk) -> bool {
        self == Format::One
    }
}
