//! The serde forms that are not derived. Each is checked as its constructor checks it.

use std::convert::Infallible;
use std::slice;

use perfectplay_support::stored_as;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::rule::Kind;
use crate::{Game, Move, Position, Remains, Rule};

/// Stores a type as its text, unless one of its rules is a user's own.
macro_rules! as_text {
    ($type:ty, $value:ident => $rules:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                let rules: &[Rule] = $rules;
                let is_custom = |rule: &Rule| matches!(rule.kind(), Kind::Custom(_));
                if rules.iter().any(is_custom) {
                    return Err(ser::Error::custom("a rule of your own cannot be stored"));
                }
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(de::Error::custom)
            }
        }
    };
}

as_text!(Rule, rule => slice::from_ref(rule));
as_text!(Position, position => position.rules().unwrap_or_default());
as_text!(Game, game => match game {
    Game::Sum(rule) => slice::from_ref(rule),
    _ => &[],
});

stored_as!(Remains, Vec<u64>, |left| left.heaps().into(), |heaps| {
    Ok::<_, Infallible>(Self::new(heaps))
});
stored_as!(
    Move,
    Vec<(usize, Remains)>,
    |mv| mv.changes().into(),
    |changes| { Ok::<_, Infallible>(Self::from_iter(changes)) }
);
