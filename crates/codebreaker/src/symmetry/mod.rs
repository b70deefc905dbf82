//! Finds the guesses that are the same in all but name, so that only the lowest is tried.
//!
//! Three changes turn a guess into one that splits the candidates alike: renaming the symbols that
//! no guess has used, replacing symbols that no candidate holds, and reordering the positions while
//! renaming symbols so that every earlier guess stays as it was. Each must keep codes legal, so a
//! word list has none, and a ban on leading zeros pins the first position and the zero.

#[cfg(test)]
mod tests;
mod twins;

use smallvec::{SmallVec, smallvec};

use crate::rules::{CodeRules, Digits, MAX_LENGTH};
use crate::{Game, Scoring};

/// Longer codes have too many orders of positions, and only swaps of two are tried.
const LONGEST_FULLY_PERMUTED: usize = 6;

type PerSymbol<T> = SmallVec<[T; 16]>;

/// The changes that map a game's secrets and guesses onto themselves.
pub(crate) struct Symmetries {
    rules: CodeRules,
    is_word_list: bool,
    scoring: Scoring,
    orders: Vec<Digits>,
}

impl Symmetries {
    pub fn new(game: &Game) -> Self {
        let rules = game.code_rules();
        let mut positions = CodeRules::new(rules.length, rules.length);
        positions.repeats = false;
        let swap = |(a, b)| {
            let mut order: Digits = std::array::from_fn(|at| at as u8);
            order.swap(a, b);
            order
        };
        let pairs = (0..rules.length).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut orders: Vec<_> = match rules.length {
            _ if game.is_word_list() => Vec::new(),
            ..=LONGEST_FULLY_PERMUTED => positions.codes().skip(1).collect(),
            _ => pairs.map(swap).collect(),
        };
        orders.retain(|order| rules.banned_first.is_none() || order[0] == 0);
        Self {
            rules,
            is_word_list: game.is_word_list(),
            scoring: game.scoring(),
            orders,
        }
    }

    /// The renamings of symbols alone, given the guesses so far and all the candidates.
    pub fn of_symbols<'a>(
        &self,
        history: &[Digits],
        candidates: impl IntoIterator<Item = &'a Digits>,
    ) -> Symmetry {
        let (length, symbols) = (self.rules.length, self.rules.symbols);
        let (mut held, mut played) = ([false; 256], [false; 256]);
        for &symbol in candidates.into_iter().flat_map(|code| &code[..length]) {
            held[usize::from(symbol)] = true;
        }
        for &symbol in history.iter().flat_map(|code| &code[..length]) {
            played[usize::from(symbol)] = true;
        }
        let mut symmetry = Symmetry {
            rules: self.rules,
            roles: smallvec![Role::Fixed; symbols],
            unplayed: SmallVec::new(),
            eliminated: SmallVec::new(),
            reorderings: Vec::new(),
        };
        for (symbol, role) in symmetry.roles.iter_mut().enumerate() {
            if self.is_word_list || self.rules.banned_first == Some(symbol as u8) {
                continue;
            }
            if !held[symbol] {
                *role = Role::Eliminated;
                symmetry.eliminated.push(symbol as u8);
            } else if !played[symbol] {
                *role = Role::Unplayed;
                symmetry.unplayed.push(symbol as u8);
            }
        }
        // A lone symbol has nothing to swap with. Calling it fixed lets more positions share a list.
        for class in [&mut symmetry.unplayed, &mut symmetry.eliminated] {
            if let [only] = class[..] {
                symmetry.roles[usize::from(only)] = Role::Fixed;
                class.clear();
            }
        }
        symmetry
    }

    /// The replacements of eliminated symbols alone, which hold after any further guesses too.
    pub fn of_eliminated(&self, candidates: &[Digits]) -> Symmetry {
        self.of_symbols(candidates, candidates)
    }

    /// The renamings of symbols, and the reorderings of positions too.
    pub fn of<'a>(
        &self,
        history: &[Digits],
        candidates: impl IntoIterator<Item = &'a Digits>,
    ) -> Symmetry {
        // Marks tell positions apart, even those that the guesses treat alike.
        if self.scoring == Scoring::Marks && !history.is_empty() {
            return self.of_symbols(history, candidates);
        }
        let reordering = |order| self.reordering(order, history);
        Symmetry {
            reorderings: self.orders.iter().filter_map(reordering).collect(),
            ..self.of_symbols(history, candidates)
        }
    }

    /// The renaming that restores every guess of `history` after its positions are reordered.
    fn reordering(&self, order: &Digits, history: &[Digits]) -> Option<Reordering> {
        let mut names: PerSymbol<_> = smallvec![None; self.rules.symbols];
        if let Some(zero) = self.rules.banned_first {
            names[usize::from(zero)] = Some(zero);
        }
        for guess in history {
            for (&from, &wanted) in order[..self.rules.length].iter().zip(guess) {
                let symbol = guess[usize::from(from)];
                if *names[usize::from(symbol)].get_or_insert(wanted) != wanted {
                    return None;
                }
            }
        }
        let names = names.iter().enumerate();
        Some(Reordering {
            order: *order,
            names: names.map(|(old, new)| new.unwrap_or(old as u8)).collect(),
        })
    }
}

/// The changes that leave one position as it is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry {
    rules: CodeRules,
    roles: PerSymbol<Role>,
    unplayed: PerSymbol<u8>,
    eliminated: PerSymbol<u8>,
    reorderings: Vec<Reordering>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Fixed,
    Unplayed,
    Eliminated,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Reordering {
    order: Digits,
    names: PerSymbol<u8>,
}

impl Reordering {
    #[inline]
    fn symbol_at(&self, guess: &Digits, at: usize) -> u8 {
        self.names[usize::from(guess[usize::from(self.order[at])])]
    }
}

impl Symmetry {
    /// Whether no change is known that makes this guess lower.
    pub fn is_lowest(&self, guess: &Digits) -> bool {
        let has_classes = !(self.unplayed.is_empty() && self.eliminated.is_empty());
        !(has_classes && self.renames_below(guess, |at| guess[at]) || self.reorders_below(guess))
    }

    fn reorders_below(&self, guess: &Digits) -> bool {
        (self.reorderings.iter())
            .any(|reordering| self.renames_below(guess, |at| reordering.symbol_at(guess, at)))
    }

    /// Whether a code sorts below `guess` once its interchangeable symbols have the lowest names.
    #[inline]
    fn renames_below(&self, guess: &Digits, symbol_at: impl Fn(usize) -> u8) -> bool {
        for (renamed, &original) in self.lowest_names(symbol_at).zip(guess) {
            if renamed != original {
                return renamed < original;
            }
        }
        false
    }

    /// The symbols of a code, with the lowest names given to those that are interchangeable.
    #[inline]
    fn lowest_names(&self, symbol_at: impl Fn(usize) -> u8) -> impl Iterator<Item = u8> {
        let (mut met, mut unplayed, mut eliminated) = ([0; MAX_LENGTH], 0, 0);
        (0..self.rules.length).map(move |at| {
            let symbol = symbol_at(at);
            match self.roles[usize::from(symbol)] {
                Role::Fixed => symbol,
                Role::Unplayed => {
                    let rank = met[..unplayed].iter().position(|&other| other == symbol);
                    let rank = rank.unwrap_or(unplayed);
                    met[rank] = symbol;
                    unplayed = unplayed.max(rank + 1);
                    self.unplayed[rank]
                }
                Role::Eliminated => {
                    let lowest = self.eliminated[eliminated];
                    eliminated += usize::from(!self.rules.repeats);
                    lowest
                }
            }
        })
    }

    /// Visits in order the codes whose interchangeable symbols have the lowest names, and says of
    /// each whether it [is lowest](Self::is_lowest). The others are never generated.
    pub fn generate<E>(
        &self,
        visit: &mut impl FnMut(&Digits, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        self.extend(&mut [0; MAX_LENGTH], 0, (0, 0), visit)
    }

    /// The number of codes that [`generate`](Self::generate) visits.
    pub fn generated_count(&self) -> u128 {
        self.count_from(0, 0, 0, 0)
    }

    /// The ways to end a code whose start holds so many symbols of each role.
    fn count_from(&self, at: usize, fixed: usize, unplayed: usize, eliminated: usize) -> u128 {
        if at == self.rules.length {
            return 1;
        }
        let spent = usize::from(!self.rules.repeats);
        let all_fixed = self.rules.symbols - self.unplayed.len() - self.eliminated.len();
        let banned = usize::from(at == 0 && self.rules.banned_first.is_some());
        let reusable = if self.rules.repeats { unplayed } else { 0 };
        let ways = |choices: usize, fixed, unplayed, eliminated| match choices {
            0 => 0,
            _ => choices as u128 * self.count_from(at + 1, fixed, unplayed, eliminated),
        };
        let has_unplayed = usize::from(unplayed < self.unplayed.len());
        let has_eliminated = usize::from(eliminated < self.eliminated.len());
        let named = all_fixed - fixed - banned + reusable;
        ways(named, fixed + spent, unplayed, eliminated)
            + ways(has_unplayed, fixed, unplayed + 1, eliminated)
            + ways(has_eliminated, fixed, unplayed, eliminated + spent)
    }

    fn extend<E>(
        &self,
        code: &mut Digits,
        at: usize,
        (unplayed, eliminated): (usize, usize),
        visit: &mut impl FnMut(&Digits, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        for (symbol, role) in self.roles.iter().enumerate() {
            let symbol = symbol as u8;
            let used = match role {
                Role::Fixed => (unplayed, eliminated),
                Role::Unplayed => match self.unplayed.get(unplayed) {
                    Some(&next) if symbol > next => continue,
                    next => (unplayed + usize::from(next == Some(&symbol)), eliminated),
                },
                Role::Eliminated if self.eliminated.get(eliminated) != Some(&symbol) => continue,
                Role::Eliminated => (unplayed, eliminated + usize::from(!self.rules.repeats)),
            };
            if self.rules.allows_after(&code[..at], symbol) {
                code[at] = symbol;
                if at + 1 == self.rules.length {
                    visit(code, !self.reorders_below(code))?;
                } else {
                    self.extend(code, at + 1, used, visit)?;
                }
            }
        }
        Ok(())
    }
}
