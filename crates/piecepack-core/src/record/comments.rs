//! The comments of a record, kept so that rewriting it loses none.

use crate::lines::UNREADABLE;
use crate::options::document::Document;

/// A comment in the header, tied to the key on its line or else the next key.
#[derive(Debug, Clone)]
pub(super) struct HeaderComment {
    pub(super) key: Option<String>,
    pub(super) text: String,
    pub(super) trails: bool,
}

/// Where a comment stands among the steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(u32);

impl Place {
    /// On a line of its own, after this many steps.
    pub(super) fn after(steps: usize) -> Self {
        Self(u32::try_from(2 * steps).unwrap_or(u32::MAX))
    }

    /// At the end of the line of the step with this index.
    pub(super) fn beside(step: usize) -> Self {
        Self(Self::after(step).0.saturating_add(1))
    }
}

/// The steps' comments share one string, so that a record of nothing else needs little more memory
/// than its size.
#[derive(Debug, Clone, Default)]
pub(super) struct Comments {
    pub(super) header: Vec<HeaderComment>,
    /// Whole lines, each from its `#` to its LF.
    text: String,
    /// Each place that has comments, rising, and where in `text` they end.
    ends: Vec<(Place, u32)>,
}

impl Comments {
    pub(super) fn of_header(document: &Document) -> Self {
        // Of the keys on one line the longest is the most exact: `rules.points.item`.
        let mut keys: Vec<_> = document.lines.iter().map(|(key, &line)| (line, key)).collect();
        keys.sort_by_key(|&(line, key)| (line, std::cmp::Reverse(key.len())));
        let tie = |(line, text): &(usize, String)| {
            let next = keys.get(keys.partition_point(|(at, _)| at < line));
            let trails = next.is_some_and(|(at, _)| at == line);
            HeaderComment {
                key: next.map(|(_, key)| (*key).clone()),
                text: readable(text).collect(),
                trails,
            }
        };
        Self { header: document.comments.iter().map(tie).collect(), ..Self::default() }
    }

    /// Adds a comment, at a place no earlier than the last one's.
    pub(super) fn push(&mut self, place: Place, comment: &str) {
        self.text.extend(readable(comment).chain(['\n']));
        self.extend_to_end(place);
    }

    fn extend_to_end(&mut self, place: Place) {
        self.ends.pop_if(|(last, _)| *last == place);
        // A record's limit keeps this far below 4 GiB.
        self.ends.push((place, self.text.len() as u32));
    }

    /// The lines at this place, each with its LF.
    pub(super) fn at(&self, place: Place) -> Option<&str> {
        let found = self.ends.binary_search_by_key(&place, |&(place, _)| place).ok()?;
        let start = found.checked_sub(1).map_or(0, |before| self.ends[before].1);
        self.text.get(start as usize..self.ends[found].1 as usize)
    }

    /// Gathers the comments on later steps after the first `steps`.
    pub(super) fn truncate(&mut self, steps: usize) {
        let end = Place::after(steps);
        let kept = self.ends.partition_point(|&(place, _)| place <= end);
        if kept < self.ends.len() {
            self.ends.truncate(kept);
            self.extend_to_end(end);
        }
    }
}

fn readable(comment: &str) -> impl Iterator<Item = char> {
    comment.chars().map(|letter| if letter == UNREADABLE { '?' } else { letter })
}
