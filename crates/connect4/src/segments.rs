//! The places where a winning line can lie, and those through each cell.
//!
//! Cells are numbered up each column in turn: `column * height + row`.

use crate::Connect4;
use crate::limits::MAX_SIDE;

/// A run of `connect` cells whose numbers are evenly spaced.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    first: u16,
    stride: u8,
    length: u8,
}

impl Segment {
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = usize> {
        let (first, stride) = (usize::from(self.first), usize::from(self.stride));
        (0..usize::from(self.length)).map(move |step| first + step * stride)
    }
}

/// Every vertical, horizontal, rising and falling segment.
pub(crate) fn all(rules: Connect4) -> impl Iterator<Item = Segment> {
    let (width, height, reach) = (rules.width(), rules.height(), rules.connect() - 1);
    let (left, low) = (width.saturating_sub(reach), height.saturating_sub(reach));
    let directions = [
        (0..width, 0..low, 1),
        (0..left, 0..height, height),
        (0..left, 0..low, height + 1),
        (0..left, reach..height, height - 1),
    ];
    directions
        .into_iter()
        .flat_map(move |(columns, rows, stride)| {
            let firsts =
                columns.flat_map(move |column| rows.clone().map(move |row| column * height + row));
            firsts.map(move |first| Segment {
                first: first as u16,
                stride: stride as u8,
                length: rules.connect() as u8,
            })
        })
}

/// A board's segments, indexed both ways.
#[derive(Debug)]
pub(crate) struct Segments {
    list: Vec<Segment>,
    /// Each cell's segments, one cell after another.
    crossing: Vec<u16>,
    /// Where each cell's part of `crossing` starts, and then where the last one ends.
    starts: Vec<usize>,
}

// At most four segments start in a cell, so their indices fit 16 bits.
const _: () = assert!(4 * MAX_SIDE * MAX_SIDE <= 1 << u16::BITS);

impl Segments {
    pub(crate) fn new(rules: Connect4) -> Self {
        let mut list = Vec::with_capacity(4 * rules.cells());
        let mut starts = vec![0; rules.cells() + 1];
        all(rules).for_each(|segment| {
            list.push(segment);
            segment.cells().for_each(|cell| starts[cell] += 1);
        });
        // Each entry becomes the end of its cell's part, and falls to the start as that is filled.
        for cell in 0..rules.cells() {
            starts[cell + 1] += starts[cell];
        }
        let mut crossing = vec![0; starts[rules.cells()]];
        for (index, segment) in list.iter().enumerate() {
            for cell in segment.cells() {
                starts[cell] -= 1;
                crossing[starts[cell]] = index as u16;
            }
        }
        Self {
            list,
            crossing,
            starts,
        }
    }

    #[inline]
    pub(crate) fn list(&self) -> &[Segment] {
        &self.list
    }

    /// The indices of the segments through a cell.
    #[inline]
    pub(crate) fn through(&self, cell: usize) -> impl Iterator<Item = usize> {
        let indices = &self.crossing[self.starts[cell]..self.starts[cell + 1]];
        indices.iter().map(|&index| usize::from(index))
    }
}
