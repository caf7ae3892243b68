//! All the rules that a search may try.

use std::fmt;

use piecepack_core::options::{OptionError, Settings};
use piecepack_core::text::Quoted;
use serde_json::Value;

use super::axis::Axis;

/// Rules, as the index of a value on each axis.
pub(super) type Point = Vec<usize>;

/// Checks options as a game does, and gives them all as JSON.
type Check = dyn Fn(&Settings) -> Result<Value, OptionError>;

/// Rules to start from, and the options that may change.
pub(crate) struct Space {
    base: Settings,
    check: Box<Check>,
    pub(super) axes: Vec<Axis>,
}

/// How large a change is: first by how many options it moves, and then by how far.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Size {
    pub(super) options: usize,
    pub(super) distance: f64,
}

impl Space {
    /// Each of `tries` is an option's key and its values, as `--set` takes them or as ranges `LO..HI`.
    /// An option may also stay as it is in `base`. `check` gives the JSON of the options that it accepts.
    ///
    /// It fails if an option is given twice, or has a value that the rules refuse in any company.
    pub(crate) fn new(
        base: Settings,
        tries: &[(String, Vec<String>)],
        check: impl Fn(&Settings) -> Result<Value, OptionError> + 'static,
    ) -> Result<Self, String> {
        let mut space = Self { base, check: Box::new(check), axes: Vec::new() };
        let now = space.options(&space.base).map_err(|error| error.to_string())?;
        for (key, entries) in tries {
            let axis = space.axis(key, entries, &now);
            space.axes.push(axis.map_err(|cause| format!("{}: {cause}", Quoted(key)))?);
        }
        for (index, axis) in space.axes.iter().enumerate() {
            let given = (0..axis.values.len()).filter(|&value| value != axis.home);
            // The far end is the value that the designer wrote, so it is the one to name.
            let ends = given.clone().filter(|&value| axis.is_at_an_end(value));
            ends.chain(given).try_for_each(|value| space.check_value(index, value))?;
        }
        Ok(space)
    }

    fn axis(&self, key: &str, entries: &[String], now: &Value) -> Result<Axis, String> {
        let key = key.split('.').map(str::trim).collect::<Vec<_>>().join(".").to_ascii_lowercase();
        let key = key.strip_prefix("rules.").unwrap_or(&key);
        let holds =
            |outer: &str, inner: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        if key == "players" {
            return Err("the seats decide it, so tune each number of players by itself".to_owned());
        } else if entries.is_empty() {
            return Err("it has no values".to_owned());
        } else if let Some(twin) =
            self.axes.iter().find(|it| holds(&it.key, key) || holds(key, &it.key))
        {
            return Err(format!(
                "it is tried twice, here and in {}; give all its values at once",
                Quoted(&twin.key)
            ));
        }
        let number =
            key.split('.').try_fold(now, |table, part| table.get(part)).and_then(Value::as_i64);
        if let Some(axis) =
            number.map(|now| Axis::of_numbers(key, entries, now)).transpose()?.flatten()
        {
            return Ok(axis);
        }
        // A value has many spellings, so those that give the same options count as one.
        let (mut seen, mut words) = (vec![now.clone()], Vec::new());
        for entry in entries {
            let mut settings = self.base.clone();
            settings.set(key, entry).map_err(|error| error.to_string())?;
            match self.options(&settings) {
                Ok(options) if seen.contains(&options) => continue,
                options => seen.extend(options),
            }
            words.push(entry.trim().to_owned());
        }
        Ok(Axis::of_words(key.to_owned(), words))
    }

    /// A value that is refused alone may yet be fine once another option has changed.
    fn check_value(&self, axis: usize, value: usize) -> Result<(), String> {
        let mut alone = self.home();
        alone[axis] = value;
        let Err(error) = self.options_at(&alone) else { return Ok(()) };
        let is_fine_with = |mut point: Point| {
            point[axis] = value;
            self.options_at(&point).is_ok()
        };
        if self.single_changes().any(is_fine_with) {
            Ok(())
        } else {
            Err(error.message().to_owned())
        }
    }

    /// The rules with no change.
    pub(super) fn home(&self) -> Point {
        self.axes.iter().map(|axis| axis.home).collect()
    }

    /// Each option at each of its landmarks, alone.
    pub(super) fn single_changes(&self) -> impl Iterator<Item = Point> {
        self.axes.iter().enumerate().flat_map(move |(index, axis)| {
            axis.landmarks.iter().map(move |&(value, _)| {
                let mut point = self.home();
                point[index] = value;
                point
            })
        })
    }

    /// The options that have changed, each with the index of its value.
    pub(super) fn changes(&self, point: &[usize]) -> impl Iterator<Item = (&Axis, usize)> {
        self.axes.iter().zip(point.iter().copied()).filter(|(axis, value)| *value != axis.home)
    }

    /// The same, each as `KEY=VALUE`.
    pub(super) fn pairs(&self, point: &[usize]) -> Vec<String> {
        self.changes(point)
            .map(|(axis, value)| format!("{}={}", axis.key, axis.values[value]))
            .collect()
    }

    pub(super) fn size(&self, point: &[usize]) -> Size {
        let distance = self.changes(point).map(|(axis, value)| axis.distance(value)).sum();
        Size { options: self.changes(point).count(), distance }
    }

    /// The point as numbers from 0 to 1, for a model to learn from.
    pub(super) fn features(&self, point: &[usize]) -> Vec<f64> {
        self.axes.iter().zip(point).flat_map(|(axis, &value)| axis.progress(value)).collect()
    }

    pub(super) fn settings(&self, point: &[usize]) -> Settings {
        let mut settings = self.base.clone();
        // Each value was set once when the space was made, so this cannot fail.
        self.changes(point)
            .for_each(|(axis, value)| _ = settings.set(&axis.key, &axis.values[value]));
        settings
    }

    /// Every option of these rules, unless the game refuses them.
    pub(super) fn options_at(&self, point: &[usize]) -> Result<Value, OptionError> {
        self.options(&self.settings(point))
    }

    fn options(&self, settings: &Settings) -> Result<Value, OptionError> {
        (self.check)(settings)
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Space").field("axes", &self.axes).finish_non_exhaustive()
    }
}
