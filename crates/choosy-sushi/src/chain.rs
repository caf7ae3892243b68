//! Chains: unbroken lines of dishes, and how they slide.

use crate::square::squares;
use crate::{Belt, Direction, Shift, Square};

/// Two or more touching dishes that could slide one way together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Chain {
    /// The square of the last dish, in the direction of travel.
    pub rear: Square,
    /// Which way it would slide.
    pub direction: Direction,
    /// How many dishes it has.
    pub length: u8,
    /// How many empty squares lie ahead of it, counting no more than a die's 5.
    pub room: u8,
}

/// Why a chain may not slide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SlideError {
    /// The square is empty, or no dish touches its dish in front.
    #[error("no chain has its rear dish on square {0} going {1}")]
    NoChain(Square, Direction),
    /// The square is inside a chain, whose rear is the second square.
    #[error("a chain slides as a whole: name its rear dish, on square {1}, not square {0}")]
    NotTheRear(Square, Square),
    /// The chain would run into the dish on this square.
    #[error("the dish on square {0} is in the way")]
    Blocked(Square),
}

impl Belt {
    /// Whether any two dishes touch.
    #[inline]
    pub fn has_chain(&self) -> bool {
        // Most belts have a chain within the first track, which one word shows.
        self.tracks[0] & self.tracks[0] >> 1 != 0 || self.touching(Direction::Forward) != [0; 2]
    }

    /// The chains that can be named in a slide this way, by rising rear square. With `split`, the
    /// leading parts of each chain count too.
    #[inline]
    pub fn chains(&self, direction: Direction, split: bool) -> impl Iterator<Item = Chain> {
        let followed = if split { [0; 2] } else { self.touching(direction.reversed()) };
        let led = self.touching(direction);
        squares([0, 1].map(|track| led[track] & !followed[track]))
            .map(move |rear| self.line_from(rear, direction))
    }

    /// Slides the dish on `rear` and all that touch it in front.
    ///
    /// # Errors
    ///
    /// If they are no chain, are only part of one and `split` is false, or would hit another dish.
    /// The belt is then as it was.
    pub fn slide(&mut self, rear: Square, by: Shift, split: bool) -> Result<(), SlideError> {
        self.check_slide(rear, by, split).map(|()| self.slide_unchecked(rear, by))
    }

    pub(crate) fn check_slide(
        &self,
        rear: Square,
        by: Shift,
        split: bool,
    ) -> Result<(), SlideError> {
        let direction = by.direction();
        if self.dish(rear).is_none() {
            return Err(SlideError::NoChain(rear, direction));
        }
        let chain = self.line_from(rear, direction);
        let behind = self.line_from(rear, direction.reversed()).length - 1;
        let ahead = |squares: u8| self.step(rear, direction.sign() * squares as i8);
        if behind > 0 && !(split && chain.length > 1) {
            let true_rear = self.step(rear, -direction.sign() * behind as i8);
            Err(if split {
                SlideError::NoChain(rear, direction)
            } else {
                SlideError::NotTheRear(rear, true_rear)
            })
        } else if chain.length == 1 {
            Err(SlideError::NoChain(rear, direction))
        } else if by.distance() > chain.room {
            Err(SlideError::Blocked(ahead(chain.length + chain.room)))
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(crate) fn slide_unchecked(&mut self, rear: Square, by: Shift) {
        let direction = by.direction();
        // The front dish goes first, so that none lands on another.
        for ahead in (0..self.line_from(rear, direction).length).rev() {
            let from = self.nudge(rear, direction.sign() * ahead as i8);
            let dish = self.take(from);
            self.put(self.nudge(from, by.get()), dish);
        }
    }

    /// The dish on `rear` and those that touch it in front, even if there are none.
    #[inline]
    pub(crate) fn line_from(&self, rear: Square, direction: Direction) -> Chain {
        // In a window of the loop with the rear at one end, the line is a run of ones and its room
        // the run of zeros after it:   ...1 000 1111   is length 4, room 3.
        let (length, room) = match direction {
            Direction::Forward => {
                let window = self.window(rear);
                (window.trailing_ones(), (window >> window.trailing_ones()).trailing_zeros())
            }
            Direction::Backward => {
                let window = self.window(self.nudge(rear, -31));
                (window.leading_ones(), (window << window.leading_ones()).leading_zeros())
            }
        };
        Chain { rear, direction, length: length as u8, room: room.min(5) as u8 }
    }

    /// For each track, the dishes that have another on the next square this way.
    #[inline]
    fn touching(&self, direction: Direction) -> [u64; 2] {
        const LAST: u8 = Square::TRACK - 1;
        [0, 1].map(|track| {
            let (own, other) = (self.tracks[track], self.joined_to(track));
            own & match direction {
                Direction::Forward => own >> 1 | other << LAST,
                Direction::Backward => own << 1 | other >> LAST,
            }
        })
    }

    /// The track that joins this one at both ends: itself, on a ring.
    #[inline]
    fn joined_to(&self, track: usize) -> u64 {
        self.tracks[track ^ usize::from(self.is_double())]
    }

    /// A bit for each of the 32 squares from `first` on round the loop, set if it holds a dish.
    /// That is room enough for a line of all 24 and the 5 squares after it.
    #[inline]
    fn window(&self, first: Square) -> u32 {
        let (track, along) = (usize::from(first.is_on_way_back()), first.0 % Square::TRACK);
        (self.tracks[track] >> along | self.joined_to(track) << (Square::TRACK - along)) as u32
    }
}
