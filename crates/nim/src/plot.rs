//! An SVG scatter plot of Grundy values.
//!
//! The points are snapped to a fixed grid, so the file's size does not grow with their number.

use perfectplay_core::{Exhausted, Meter};

use crate::Rule;
use crate::table::Values;

/// The most cells across and up. Each is 2 pixels square when the grid is full.
const COLUMNS: u64 = 400;
const ROWS: u64 = 200;
/// The most heaps that are all drawn, and how many are drawn of more.
const MOST_DRAWN: u64 = 1 << 26;
const SAMPLES: u64 = 1 << 21;

pub(crate) fn plot(
    rule: &Rule,
    values: Values,
    count: u64,
    meter: &Meter,
) -> Result<String, Exhausted> {
    let is_sampled = count > MOST_DRAWN + 1;
    let drawn = if is_sampled { SAMPLES } else { count };
    let heaps = (0..drawn).map(|at| if is_sampled { sample(at, count) } else { at });
    let mut ticker = meter.ticker().with_batch(1 << 16);
    let mut max_value = 0;
    for heap in heaps.clone() {
        ticker.tick()?;
        max_value = values.get(heap).max(max_value);
    }
    let (columns, rows) = (count.clamp(1, COLUMNS), max_value.min(ROWS - 1) + 1);
    // Whether each cell holds a point, row by row from the value 0.
    let mut cells = vec![false; (columns * rows) as usize];
    let cell = |at: u64, last: u64, cells: u64| {
        (u128::from(at) * u128::from(cells) / (u128::from(last) + 1)) as u64
    };
    let last_heap = count.saturating_sub(1);
    for heap in heaps {
        ticker.tick()?;
        let row = cell(values.get(heap), max_value, rows);
        cells[(row * columns + cell(heap, last_heap, columns)) as usize] = true;
    }
    let sampled = if is_sampled { "A sample of the " } else { "" };
    let title = format!("{sampled}Grundy values of {}", label(rule));
    let points = strokes(&cells, columns as usize);
    let left = 30 + 8 * max_value.to_string().len();
    let (label, middle, right, width) = (left - 6, left + 400, left + 800, left + 820);
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="480" viewBox="0 0 {width} 480" font-family="sans-serif" font-size="13">
<title>{title}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="{middle}" y="24" text-anchor="middle" font-size="16">{title}</text>
<text x="{label}" y="52" text-anchor="end">{max_value}</text>
<text x="{label}" y="440" text-anchor="end">0</text>
<text transform="translate(16 240) rotate(-90)" text-anchor="middle">value</text>
<text x="{left}" y="460">0</text>
<text x="{middle}" y="460" text-anchor="middle">heap</text>
<text x="{right}" y="460" text-anchor="end">{last_heap}</text>
<rect x="{left}" y="40" width="800" height="400" fill="none" stroke="#888"/>
<svg x="{left}" y="40" width="800" height="400" viewBox="0 -0.5 {columns} {rows}" preserveAspectRatio="none">
<path stroke="#1f5fa8" shape-rendering="crispEdges" d="{points}"/>
</svg>
</svg>
"##
    ))
}

/// Draws each run of filled cells as one horizontal stroke.
fn strokes(cells: &[bool], columns: usize) -> String {
    let mut path = Vec::new();
    for (y, row) in cells.chunks(columns).rev().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(bool::eq) {
            if run[0] {
                path.push(format!("M{x} {y}h{}", run.len()));
            }
            x += run.len();
        }
    }
    path.concat()
}

/// Heaps at multiples of the golden ratio are spread evenly, and keep step with no period.
fn sample(index: u64, count: u64) -> u64 {
    const GOLDEN_FRACTION: u64 = 0x9e37_79b9_7f4a_7c15;
    ((u128::from(index.wrapping_mul(GOLDEN_FRACTION)) * u128::from(count)) >> 64) as u64
}

/// The rule's name as XML text of a bounded length.
fn label(rule: &Rule) -> String {
    const MAX_CHARS: usize = 60;
    let name = rule.to_string();
    let is_xml = |symbol: &char| !symbol.is_control() && !matches!(symbol, '\u{fffe}' | '\u{ffff}');
    let mut label: String = name.chars().take(MAX_CHARS).filter(is_xml).collect();
    if name.chars().nth(MAX_CHARS).is_some() {
        label.push('…');
    }
    let label = label.replace('&', "&amp;");
    label.replace('<', "&lt;").replace('>', "&gt;")
}
