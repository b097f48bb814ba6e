//! Replaces a file so that a reader sees the old one or the new one, whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

const PREFIX: &str = ".framewright-";

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The kind of the error for a path that is no regular file.
pub fn irregular_kind(path: &Path) -> io::ErrorKind {
    if path.is_dir() { io::ErrorKind::IsADirectory } else { io::ErrorKind::Other }
}

/// The file to [`replace`] for a path that the user gave. It need not exist.
pub fn target_of(path: &Path) -> io::Result<PathBuf> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::new(irregular_kind(path), "it is not a regular file; name a file"));
    }
    // Renaming onto a link would replace the link and leave what it points to stale.
    Ok(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()))
}

/// Writes a file beside `target`, syncs it, and renames it to that.
pub fn replace(target: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // `File::create_new` gives the umask's permissions, where tempfile's own are private.
    let mut file = tempfile::Builder::new()
        .prefix(PREFIX)
        .make_in(folder_of(target), |path| File::create_new(path))?;
    // The lock tells `sweep` that the writer lives. Where there are no locks, nothing is swept.
    let _ = file.as_file().lock();
    if let Ok(old) = fs::metadata(target) {
        file.as_file().set_permissions(old.permissions())?;
    }
    write(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(target)?;
    // The file is in place by now, and not every file system can sync a folder.
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Deletes the unfinished files that killed writers left in a folder.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // A writer locks its file before the first byte, so an empty one may be in use.
        let is_begun =
            || entry.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && is_begun()
            && File::options()
                .write(true)
                .open(entry.path())
                .is_ok_and(|file| file.try_lock().is_ok())
        {
            // What stays is tried again by the next writer.
            let _ = fs::remove_file(entry.path());
        }
    }
}
