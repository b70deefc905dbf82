//! Everything that the crate can refuse.

use perfectplay_core::{Exhausted, Unreadable};
use perfectplay_support::error_enum;

error_enum! {
    /// Why a call was refused. Lines and clues are numbered from 1 in the messages.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Error {
        /// A size is past one of the `MAX_*` constants.
        Limit {
            /// What is too large.
            what: &'static str,
            /// The most that is allowed.
            limit: u64,
        } => "the {what} is past the limit of {limit}",
        /// The rules leave no secret to find.
        EmptyGame(cause: &'static str) => "the game has no codes: {cause}",
        /// An alphabet lists a symbol, or its name, twice.
        DuplicateSymbol(symbol: String) =>
            "the symbol '{symbol}' is listed twice (case does not matter)",
        /// A word list holds words of several lengths, and none was chosen.
        MixedLengths {
            /// The first word that differs.
            word: String,
            /// The length of the words before it.
            expected: usize,
        } => "mixed lengths: '{word}' is not {expected} long, so choose a length",
        /// A code has the wrong length or an unknown symbol, or breaks a ban on repeats or leading
        /// zeros. The message says which.
        IllegalCode(fault: String) => "{fault}",
        /// A word is not in the game's lists.
        UnknownWord(word: String) => "'{word}' is not in the word list",
        /// Text is not in a form that the crate reads, or could be read in two ways.
        Unreadable(cause: Unreadable) => cause,
        /// No secret of the game gives this answer, whatever the other clues are.
        ImpossibleClue(clue: String) => "{clue} is impossible: no secret gives that answer",
        /// An answer is not the one that the known secret gives.
        WrongFeedback {
            /// The guess that was answered.
            guess: String,
            /// The answer given.
            given: String,
            /// The right answer.
            expected: String,
        } => "the answer to {guess} is {expected}, not {given}",
        /// There is no clue at this index, which counts from 0.
        NoSuchClue(index: usize) => ("there is no clue {}", index.saturating_add(1)),
        /// The clues leave no candidate. [`Sieve::suspects`](crate::Sieve::suspects) says why.
        Contradiction => "the clues contradict each other, and no candidate is left",
        /// No word of the lists fits, but the clues agree. [`Sieve::pattern`](crate::Sieve::pattern)
        /// says what is known.
        UnlistedSecret => "no listed word fits the clues, so the secret may be in no list",
        /// The board at this index, from 0, is open and has no answer, or is not open and has one.
        WrongBoard(index: usize) =>
            ("board {}: each open board needs an answer, and each solved one a -", index + 1),
        /// Several boards were to be played by another policy than [`Likely`](crate::Policy::Likely).
        NeedsOneBoard => "every policy but likely needs a single board",
        /// It is proved that no strategy finds every secret within this many guesses.
        ImpossibleCap(cap: u32) => "impossible in {cap} guesses",
        /// A strategy does not find every secret, or is not a tree.
        BrokenStrategy(fault: String) => "the strategy is broken: {fault}",
        /// The budget ran out.
        Exhausted(cause: Exhausted) => cause,
        /// No certificate can be written for this game or strategy.
        NotCertifiable(cause: &'static str) => "cannot write a certificate: {cause}",
        /// Hard mode was asked of a game that is answered by counts.
        HardModeWithoutMarks => "hard mode needs a game that is answered by marks",
        /// In hard mode, a guess ignores a green or a yellow of an earlier clue.
        HardMode {
            /// The guess.
            guess: String,
            /// The first clue that it ignores.
            clue: String,
        } => "hard mode forbids '{guess}': it must keep the greens and use the yellows of {clue}",
    }
}

impl Error {
    /// What ran out, if the budget was the cause.
    pub fn exhausted(&self) -> Option<Exhausted> {
        match self {
            Self::Exhausted(cause) => Some(*cause),
            _ => None,
        }
    }

    /// Refuses a `size` above `limit`.
    pub(crate) fn check_limit(
        what: &'static str,
        size: impl TryInto<u64>,
        limit: u64,
    ) -> Result<(), Self> {
        match size.try_into() {
            Ok(size) if size <= limit => Ok(()),
            _ => Err(Self::Limit { what, limit }),
        }
    }

    pub(crate) fn unreadable(text: &str, expected: &'static str) -> Self {
        Unreadable::expected(text, expected).into()
    }
}

/// The start of a user's text, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
