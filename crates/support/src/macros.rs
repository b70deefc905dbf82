//! The impls that every crate would otherwise write out. Procedural macros do the same, but each
//! would add seconds to a dependent crate's first build.

/// Defines an error with each variant's message beside it.
///
/// A message is a format string, which can name the variant's values, or one with its arguments in
/// parentheses. A variant whose message is just its value wraps that error: it prints as that does,
/// and `?` converts to it. Every field ends in a comma.
///
/// ```
/// use perfectplay_core::Exhausted;
///
/// perfectplay_support::error_enum! {
///     #[derive(Debug)]
///     pub enum Error {
///         Exhausted(cause: Exhausted) => cause,
///         TooWide { width: usize, } => "a width of {width} is too much",
///         Full(index: usize) => ("column {} is full", index + 1),
///     }
/// }
///
/// assert_eq!(Error::from(Exhausted::Cancelled).to_string(), "the search was cancelled");
/// assert_eq!(Error::TooWide { width: 9 }.to_string(), "a width of 9 is too much");
/// assert_eq!(Error::Full(0).to_string(), "column 1 is full");
/// ```
#[macro_export]
macro_rules! error_enum {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {$(
            $(#[$variant_attribute:meta])*
            $variant:ident
            $(($value:ident: $value_type:ty))?
            $({ $($(#[$field_attribute:meta])* $field:ident: $field_type:ty,)* })?
            => $message:tt,
        )*}
    ) => {
        $(#[$attribute])*
        pub enum $name {$(
            $(#[$variant_attribute])*
            $variant $(($value_type))? $({ $($(#[$field_attribute])* $field: $field_type,)* })?,
        )*}

        impl ::std::fmt::Display for $name {
            #[allow(unused_variables, reason = "a message need not name every field")]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                match self {$(
                    Self::$variant $(($value))? $({ $($field),* })? => {
                        $crate::error_enum!(@write f, $message)
                    }
                )*}
            }
        }

        impl ::std::error::Error for $name {}

        $($($crate::error_enum!(@convert $value_type, $name::$variant, $message);)?)*
    };

    (@write $f:ident, $wrapped:ident) => { ::std::fmt::Display::fmt($wrapped, $f) };
    (@write $f:ident, ($($arguments:tt)*)) => { write!($f, $($arguments)*) };
    (@write $f:ident, $text:literal) => { write!($f, $text) };

    (@convert $type:ty, $name:ident::$variant:ident, $wrapped:ident) => {
        impl From<$type> for $name {
            fn from(error: $type) -> Self {
                Self::$variant(error)
            }
        }
    };
    (@convert $type:ty, $name:ident::$variant:ident, $message:tt) => {};
}

/// Implements `Debug` by a few fields and getters, for a type that holds too much to print.
///
/// ```
/// struct Table {
///     name: &'static str,
///     slots: Vec<u64>,
/// }
///
/// impl Table {
///     fn len(&self) -> usize {
///         self.slots.len()
///     }
/// }
///
/// perfectplay_support::brief_debug!(Table: name, len());
///
/// let table = Table { name: "main", slots: vec![0; 1000] };
/// assert_eq!(format!("{table:?}"), r#"Table { name: "main", len: 1000, .. }"#);
/// ```
#[macro_export]
macro_rules! brief_debug {
    (
        $name:ident $(<$($parameter:ident $(: $bound:ident)?),+>)?
        $(: $($part:ident $(($($argument:expr)?))?),+)?
    ) => {
        impl $(<$($parameter $(: $bound)?),+>)? ::std::fmt::Debug for $name $(<$($parameter),+>)? {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.debug_struct(stringify!($name))
                    $($(.field(stringify!($part), &self.$part $(($($argument)?))?))+)?
                    .finish_non_exhaustive()
            }
        }
    };
}

/// Gives a type the serde form of another, in a crate that depends on serde.
///
/// `$store` makes that form of a value. `$load` makes the value again, or says why it cannot be.
#[macro_export]
macro_rules! stored_as {
    ($type:ty, $form:ty, $store:expr, $load:expr) => {
        impl ::serde::Serialize for $type {
            fn serialize<S: ::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let store: fn(&Self) -> $form = $store;
                ::serde::Serialize::serialize(&store(self), to)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $type {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let load: fn($form) -> Result<Self, _> = $load;
                load(::serde::Deserialize::deserialize(from)?).map_err(::serde::de::Error::custom)
            }
        }
    };
}
