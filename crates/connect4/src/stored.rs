//! The serde forms, all in one place because they are stored formats. Columns count from 0.
//!
//! Reading refuses what the crate could never have written. It does not search, so it cannot tell
//! whether a stored score is the right one.

use perfectplay_core::Exhausted;
use perfectplay_support::stored_as;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Board, Cause, Connect4, Error, Hint, Hints, Level, MAX_SIDE, Mistake, Notation, Review, Score,
    Threat, Turn,
};

/// Gives a type the serde form of a mirror of its fields. Reading checks each condition in turn.
macro_rules! checked {
    ($type:ty, $form:ty, |$value:ident| { $($condition:expr => $fault:literal,)* }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$form>::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $value = <$form>::deserialize(deserializer)?;
                $(if !$condition {
                    return Err(D::Error::custom($fault));
                })*
                Ok($value)
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesForm {
    width: usize,
    height: usize,
    connect: usize,
}

stored_as!(
    Connect4,
    RulesForm,
    |rules| RulesForm {
        width: rules.width(),
        height: rules.height(),
        connect: rules.connect()
    },
    |form| Self::new(form.width, form.height, form.connect)
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardForm {
    rules: Connect4,
    /// The grid before the moves, if the board came from cells.
    #[serde(default)]
    start: Option<String>,
    moves: Vec<usize>,
}

pub(crate) fn replay(
    rules: Connect4,
    start: Option<&str>,
    moves: Vec<usize>,
) -> Result<Board, Error> {
    let mut board = match start {
        Some(grid) => Notation::new(rules).read_cells(grid, true)?.into_board(),
        None => rules.board(),
    };
    moves.into_iter().try_for_each(|it| board.try_play(it))?;
    Ok(board)
}

impl BoardForm {
    fn new(board: &Board) -> Self {
        let mut start = board.clone();
        while start.undo().is_some() {}
        Self {
            rules: board.rules(),
            start: (start.ply() > 0).then(|| start.to_string()),
            moves: board.history().collect(),
        }
    }

    fn load(self) -> Result<Board, Error> {
        replay(self.rules, self.start.as_deref(), self.moves)
    }
}

stored_as!(Board, BoardForm, BoardForm::new, BoardForm::load);

stored_as!(Score, i32, |score| score.get(), |number| {
    Self::checked(number).ok_or("no board has so large a score")
});

/// A binary format has one type for a level, `usize`. There a fraction is its hundredths plus 100.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.get() {
            whole if whole.fract() == 0.0 => (whole as usize).serialize(serializer),
            level if serializer.is_human_readable() => level.serialize(serializer),
            level => (100 + (100.0 * level).round() as usize).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let level = if deserializer.is_human_readable() {
            f64::deserialize(deserializer)?
        } else {
            match usize::deserialize(deserializer)? {
                whole @ ..100 => whole as f64,
                code => (code - 100) as f64 / 100.0,
            }
        };
        Self::try_from(level).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Hint", rename_all = "snake_case")]
enum HintForm {
    Exact(Score),
    AtLeast(Score),
    AtMost(Score),
    Estimate { score: i32, plies: usize },
}

checked!(Hint, HintForm, |hint| {
    hint.is_valid() => "a bound has the wrong sign, or a depth is out of range",
});

#[derive(Serialize, Deserialize)]
#[serde(remote = "Hints")]
struct HintsForm {
    columns: Vec<Option<Hint>>,
    exhausted: Option<Exhausted>,
}

checked!(Hints, HintsForm, |hints| {
    (1..=MAX_SIDE).contains(&hints.columns.len()) => "no board has that many columns",
    !hints.is_proved() || hints.exhausted.is_none() => "what is proved was not cut short",
});

#[derive(Serialize, Deserialize)]
#[serde(remote = "Threat")]
struct ThreatForm {
    cell: (usize, usize),
    discs: Vec<(usize, usize)>,
    is_playable: bool,
}

checked!(Threat, ThreatForm, |threat| {
    threat.discs.iter().chain([&threat.cell]).all(|&(column, row)| column.max(row) < MAX_SIDE)
        => "no board has that cell",
});

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cause")]
struct CauseForm {
    mistake: Mistake,
    fork: Option<(usize, usize)>,
    threats: Vec<Threat>,
}

checked!(Cause, CauseForm, |cause| {
    cause.fork.is_some() == (cause.mistake == Mistake::AllowedFork) && !cause.threats.is_empty()
        => "the mistake and its cells disagree",
});

#[derive(Serialize, Deserialize)]
#[serde(remote = "Turn")]
struct TurnForm {
    ply: usize,
    played: usize,
    score: Score,
    best_score: Score,
    best_moves: Vec<usize>,
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        with = "only_in_text"
    )]
    cause: Option<Cause>,
}

/// A binary format cannot tell that a stored turn has no field for its cause, so it never has one.
mod only_in_text {
    use super::{Cause, Deserialize, Deserializer, Serialize, Serializer};

    #[expect(clippy::ref_option, reason = "serde passes the field")]
    pub fn serialize<S: Serializer>(cause: &Option<Cause>, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            cause.serialize(to)
        } else {
            to.serialize_unit()
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Cause>, D::Error> {
        if from.is_human_readable() {
            Option::deserialize(from)
        } else {
            <()>::deserialize(from).map(|()| None)
        }
    }
}

checked!(Turn, TurnForm, |turn| {
    !turn.best_moves.is_empty() => "a turn has a best move",
    turn.best_moves.iter().chain([&turn.played]).all(|&column| column < MAX_SIDE)
        && turn.ply < MAX_SIDE * MAX_SIDE => "no board has that column or ply",
    turn.best_moves.is_sorted_by(|a, b| a < b) => "the best moves are out of order",
    turn.score <= turn.best_score && turn.best_moves.contains(&turn.played) == (turn.loss() == 0)
        => "the scores and the best moves disagree",
});

#[derive(Serialize, Deserialize)]
#[serde(remote = "Review")]
struct ReviewForm {
    turns: Vec<Turn>,
    exhausted: Option<Exhausted>,
}

checked!(Review, ReviewForm, |review| {
    review.turns.is_sorted_by(|one, next| next.ply == one.ply + 1 && next.best_score == -one.score)
        => "the turns are not those of one game",
});
