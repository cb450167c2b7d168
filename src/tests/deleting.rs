//! Deleting a record.

use std::fs;

use crate::files::record::{RecordFile, Storage, delete};

#[test]
fn a_record_goes_with_all_its_files_once_nobody_plays_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.jsonl");
    let mut record = RecordFile::new(path.clone());
    record.append("{}\n").unwrap();
    record.set_pending(Some("{}")).unwrap();
    for name in ["r.jsonl.keys", "r.jsonl.keys.gridlock-new", "other.jsonl"] {
        fs::write(folder.path().join(name), "{}").unwrap();
    }
    let files = || fs::read_dir(folder.path()).unwrap().count();

    assert!(delete(&path).unwrap_err().to_string().contains("is playing this match"));
    assert_eq!(files(), 6);

    drop(record);
    delete(&path).unwrap();
    assert!(delete(&path).unwrap_err().to_string().contains("cannot delete"));
    assert_eq!(files(), 1);
    assert!(folder.path().join("other.jsonl").exists());
}
