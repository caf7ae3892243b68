//! The user's data folder.

use std::path::PathBuf;

use directories::ProjectDirs;

/// Where games are kept unless the user says otherwise. `None` for a user with no home.
pub(crate) fn folder() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "piecepack")?.data_dir().to_owned())
}
