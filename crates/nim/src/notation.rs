//! Moves as people type them.

use crate::{Error, Move, Position, Remains};

const FORM: &str = "a move such as 'take 3 from 2' or 'take 1 from 2 split 4'";

impl Position {
    /// Reads a legal move. Heaps are numbered from 1 here.
    ///
    /// | Text | Move |
    /// | --- | --- |
    /// | `take 3 from 2`, `3 from 2` | Take 3 matches from heap 2 |
    /// | `take 3`, `3` | The same, when only one heap has matches |
    /// | `take 1 from 2 split 4` | Take 1, and split 4 off the rest |
    /// | `split 4 from 2` | Split 4 off, and take none |
    /// | `3 from 1 and 3 from 2` | Take from two heaps; a comma serves as well |
    ///
    /// ```
    /// # use perfectplay_nim::Position;
    /// let mut position: Position = "kayles 10 3".parse()?;
    /// position.play(&position.parse_move("take 2 from 1 split 3")?);
    /// assert_eq!(position.heaps(), [3, 5, 3]);
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text has another form, or the move is not legal in this position.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let words = text.to_lowercase().replace([',', ';'], " and ");
        let words: Vec<_> = words.split_whitespace().collect();
        let clauses = words.split(|&word| word == "and");
        let changes = clauses.filter(|words| !words.is_empty()).map(|words| {
            let clause = Clause::read(words).ok_or_else(|| Error::unreadable(text.trim(), FORM))?;
            clause.change(self.heaps()).map_err(Error::IllegalMove)
        });
        let mv: Move = changes.collect::<Result<_, _>>()?;
        if mv.changes().is_empty() {
            return Err(Error::unreadable(text.trim(), FORM));
        }
        self.check(&mv).map(|()| mv)
    }

    /// Writes a legal move as [`parse_move`](Self::parse_move) reads it.
    ///
    /// The text does not parse back if a rule of your own leaves more matches than it found.
    pub fn format_move(&self, mv: &Move) -> String {
        let clauses = mv.changes().iter().map(|(index, remains)| {
            let heap = self.heaps().get(*index).copied().unwrap_or(0);
            let parts = remains.heaps();
            let take = parts.iter().copied().fold(heap, u64::saturating_sub);
            let split_off = parts[..parts.len().saturating_sub(1)].iter();
            let take = (take > 0).then(|| format!("take {take}"));
            let splits = split_off.map(|part| format!("split {part}"));
            let mut phrases: Vec<_> = take.into_iter().chain(splits).collect();
            let from = format!("from {}", index.saturating_add(1));
            phrases.insert(phrases.len().min(1), from);
            phrases.join(" ")
        });
        clauses.collect::<Vec<_>>().join(" and ")
    }
}

/// The words about one heap.
#[derive(Default)]
struct Clause {
    take: Option<u64>,
    from: Option<u64>,
    split_off: Vec<u64>,
}

impl Clause {
    fn read(words: &[&str]) -> Option<Self> {
        let mut clause = Self::default();
        let mut rest = words;
        while !rest.is_empty() {
            let (keyword, number);
            (keyword, number, rest) = match rest {
                ["from", "heap", number, rest @ ..] => ("from", number, rest),
                [word @ ("take" | "from" | "split"), number, rest @ ..] => (*word, number, rest),
                [number, rest @ ..] => ("take", number, rest),
                [] => return None,
            };
            let number = number.parse().ok()?;
            match keyword {
                "take" if clause.take.is_none() => clause.take = Some(number),
                "from" if clause.from.is_none() => clause.from = Some(number),
                "split" => clause.split_off.push(number),
                _ => return None,
            }
        }
        Some(clause)
    }

    fn change(self, heaps: &[u64]) -> Result<(usize, Remains), String> {
        let index = if let Some(number) = self.from {
            if !(1..=heaps.len() as u64).contains(&number) {
                return Err(format!("there is no heap {number}"));
            }
            number as usize - 1
        } else {
            let mut filled = (0..heaps.len()).filter(|&index| heaps[index] > 0);
            let only = filled.next().filter(|_| filled.next().is_none());
            only.ok_or("say which heap, as in 'take 3 from 2'")?
        };
        let mut removed = self.take.iter().chain(&self.split_off);
        let rest = removed.try_fold(heaps[index], |left, &count| left.checked_sub(count));
        let rest = rest.ok_or_else(|| format!("heap {} has only {}", index + 1, heaps[index]))?;
        let parts = self.split_off.into_iter().chain([rest]);
        Ok((index, Remains::new(parts)))
    }
}
