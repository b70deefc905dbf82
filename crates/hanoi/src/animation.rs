//! Draws moves as a self-contained animated SVG.

use crate::pegs::members;
use crate::{Checker, Error, Hanoi, Move, State};

/// The most moves of an animation. Twelve discs on three pegs need one fewer.
pub const MAX_ANIMATED_MOVES: usize = 4096;

const MARGIN: usize = 24;
const HEADER: usize = 56;
const CAPTION_HEIGHT: usize = 24;
/// The moves' worth of time for which the first and the last state stand still.
const PAUSE: usize = 2;

impl Hanoi {
    /// An SVG that plays `moves` from the start, over and over. It has no script and no links.
    ///
    /// ```
    /// use perfectplay_hanoi::{Budget, Hanoi};
    ///
    /// let hanoi = Hanoi::classic(3)?;
    /// assert!(hanoi.animate(hanoi.solve(&Budget::new())?)?.starts_with("<svg"));
    /// # Ok::<(), perfectplay_hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move is illegal, or there are more than [`MAX_ANIMATED_MOVES`].
    pub fn animate(&self, moves: impl IntoIterator<Item = Move>) -> Result<String, Error> {
        let moves: Vec<_> = moves.into_iter().take(MAX_ANIMATED_MOVES + 1).collect();
        if moves.len() > MAX_ANIMATED_MOVES {
            return Err(Error::TooLongToAnimate);
        }
        let scene = Scene::new(self, moves.len());
        // Each disc's keyframes, from the smallest disc.
        let mut flights = vec![String::new(); scene.discs];
        let mut checker = Checker::new(self);
        for (index, &mv) in moves.iter().enumerate() {
            let before = checker.state().clone();
            checker.try_play(mv)?;
            if let Some(size) = before.stack(mv.from()).next_back() {
                let (from, to) = (scene.spot(&before, size), scene.spot(checker.state(), size));
                flights[size - 1] += &scene.flight(index, from, to);
            }
        }
        let flown = (1..).zip(flights).filter(|(_, frames)| !frames.is_empty());
        let keyframes = flown.map(|(size, frames)| {
            let end = placed(scene.spot(checker.state(), size));
            format!("@keyframes disc{size}{{{frames}100%{{{end}}}}}\n")
        });

        let (width, height, pegs) = (scene.width, scene.floor + 50, self.pegs().count());
        let title = format!(
            "Tower of Hanoi: {}, {pegs} pegs",
            counted(scene.discs, "disc")
        );
        let (style, keyframes) = (scene.style(), keyframes.collect::<String>());
        let (captions, board) = (scene.captions(&moves), scene.board(self));
        let discs: String = (1..=scene.discs)
            .map(|size| scene.disc(self, size))
            .collect();
        Ok(format!(
            "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='{width}' \
             height='{height}' viewBox='0 0 {width} {height}'>\n<title>{title}</title>\n\
             <style>\n{style}{keyframes}</style>\n\
             <rect width='{width}' height='{height}' rx='14' fill='#161c2a'/>\n\
             <text x='{MARGIN}' y='35' style='fill:#e8edf6;font-weight:600'>{title}</text>\n\
             {captions}{board}{discs}</svg>\n"
        ))
    }
}

/// The `(x, y)` of the middle of a disc's upper edge.
type Spot = (usize, usize);

fn placed((x, y): Spot) -> String {
    format!("transform:translate({x}px,{y}px)")
}

/// The measures of the picture, in pixels, and of its loop.
struct Scene {
    discs: usize,
    moves: usize,
    width: usize,
    /// The distance between two pegs.
    pitch: usize,
    thickness: usize,
    peg_top: usize,
    floor: usize,
}

impl Scene {
    fn new(puzzle: &Hanoi, moves: usize) -> Self {
        let (discs, pegs) = (puzzle.start().discs(), puzzle.pegs().count());
        let pitch = (672 / pegs).max(96);
        let thickness = (320 / discs.max(1)).clamp(4, 22);
        let peg_top = HEADER + thickness + 14;
        Self {
            discs,
            moves,
            width: pegs * pitch + 2 * MARGIN,
            pitch,
            thickness,
            peg_top,
            floor: peg_top + discs.max(3) * thickness + 16,
        }
    }

    fn peg_x(&self, peg: u8) -> usize {
        MARGIN + usize::from(peg) * self.pitch + self.pitch / 2
    }

    fn spot(&self, state: &State, size: usize) -> Spot {
        let peg = state.as_slice()[self.discs - size];
        let level = state.stack(peg).filter(|&other| other >= size).count();
        (self.peg_x(peg), self.floor - level * self.thickness)
    }

    fn beats(&self) -> f64 {
        (self.moves + 2 * PAUSE) as f64
    }

    /// The point of the loop at which `part` of move `index` is done.
    fn percent(&self, index: usize, part: f64) -> f64 {
        100.0 * ((PAUSE + index) as f64 + part) / self.beats()
    }

    /// The keyframes of one move: up, across and down.
    fn flight(&self, index: usize, from: Spot, to: Spot) -> String {
        let frame = |part, spot| format!("{:.4}%{{{}}}", self.percent(index, part), placed(spot));
        let [lifted, carried] = [from, to].map(|(x, _)| (x, HEADER));
        frame(0.0, from) + &frame(0.28, lifted) + &frame(0.64, carried) + &frame(0.92, to)
    }

    fn style(&self) -> String {
        let seconds = self.beats() * (60.0 / self.beats()).clamp(0.25, 0.7);
        let (begin, end) = (self.percent(0, 0.0), self.percent(self.moves, 0.0));
        format!(
            "text{{font:15px system-ui,sans-serif;fill:#9aa7bd}}\n\
             .moving{{animation:{seconds:.2}s ease-in-out infinite}}\n\
             @media (prefers-reduced-motion:reduce){{.moving{{animation-play-state:paused}}}}\n\
             @keyframes captions{{0%,{begin:.4}%{{transform:none}}\
             {end:.4}%,100%{{transform:translateY(-{}px)}}}}\n",
            self.moves * CAPTION_HEIGHT
        )
    }

    fn board(&self, puzzle: &Hanoi) -> String {
        let (top, floor, width) = (self.peg_top, self.floor, self.width - 2 * MARGIN);
        let pegs = members(puzzle.pegs().all()).map(|peg| {
            let (x, y) = (self.peg_x(peg), floor + 33);
            format!(
                "<path d='M{x} {top}V{floor}' stroke='#55627a' stroke-width='8' \
                 stroke-linecap='round'/><text x='{x}' y='{y}' text-anchor='middle'>{peg}</text>\n"
            )
        });
        format!(
            "{}<rect x='{MARGIN}' y='{floor}' width='{width}' height='10' rx='5' fill='#55627a'/>\n",
            pegs.collect::<String>()
        )
    }

    /// A column of captions that steps up behind a window of one line.
    fn captions(&self, moves: &[Move]) -> String {
        let (count, right) = (self.moves, self.width - MARGIN);
        let captions = (1..).zip(moves).map(|(number, mv)| {
            let (from, to, y) = (mv.from(), mv.to(), 17 + number * CAPTION_HEIGHT);
            format!("<text x='{right}' y='{y}'>move {number} of {count}: {from} → {to}</text>\n")
        });
        let (steps, total) = (count.max(1), counted(count, "move"));
        format!(
            "<svg y='18' height='{CAPTION_HEIGHT}'><g class='moving' text-anchor='end' \
             style='animation-name:captions;animation-timing-function:steps({steps},start)'>\n\
             <text x='{right}' y='17'>{total}</text>\n{}</g></svg>\n",
            captions.collect::<String>()
        )
    }

    fn disc(&self, puzzle: &Hanoi, size: usize) -> String {
        let share = (size - 1) as f64 / (self.discs - 1).max(1) as f64;
        let width = (self.pitch - 16) as f64 * (0.28 + 0.72 * share);
        let hue = (350.0 + 270.0 * share) % 360.0;
        let (left, height) = (-width / 2.0, self.thickness - 1);
        format!(
            "<rect class='moving' style='animation-name:disc{size};{}' x='{left:.1}' \
             width='{width:.1}' height='{height}' rx='{}' fill='hsl({hue:.0},78%,64%)'/>\n",
            placed(self.spot(puzzle.start(), size)),
            height / 2
        )
    }
}

fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
