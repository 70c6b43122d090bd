//! Nothing is deleted or replaced unless lastpeg wrote it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::Home;

/// About the least board whose tables a query stores.
const ASK: &str = "lastpeg-query info --board xxxxxx/xxxxxx/xxxxxx/xxxxxx/xx.___";

const MINE: &str =
    "The user's own work, which is neither a layer nor a manifest nor a limit on size.";

/// Fills `folder` with things of the user's, most of them named like a store's.
fn furnish(folder: &Path) {
    fs::create_dir_all(folder.join("layer-97")).unwrap();
    for name in ["notes.txt", "layer-98", "layer-96.tmp", "part-01-01", "layer-97/layer-01"] {
        fs::write(folder.join(name), MINE).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("layer-01", folder.join("layer-95")).unwrap();
}

/// Checks that those are all there, and tells how many other things are.
fn others_beside_furniture(folder: &Path) -> usize {
    for name in ["notes.txt", "layer-98", "layer-96.tmp", "part-01-01", "layer-97/layer-01"] {
        assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), MINE, "{name}");
    }
    assert_eq!(folder.join("layer-95").is_symlink(), cfg!(unix));
    fs::read_dir(folder).unwrap().count() - 5 - usize::from(cfg!(unix))
}

fn only_store(home: &Home) -> PathBuf {
    home.json("lastpeg cache list")["folder"].as_str().unwrap().into()
}

#[test]
fn folders_that_only_look_like_stores_are_not_listed_or_removed() {
    let home = Home::new();
    let files = [
        "my-illustration/layer-01",
        "photos-0123456789ab/layer-01",
        "notes/lastpeg-store",
        "ship/manifest",
    ];
    for file in files.map(|file| home.path("cache").join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, MINE).unwrap();
    }
    home.text("lastpeg explore --board triangle10 --store elsewhere");
    #[cfg(unix)]
    std::os::unix::fs::symlink(home.path("elsewhere"), home.path("cache/link")).unwrap();
    assert_eq!(home.text("lastpeg cache list --json"), "");
    home.text("lastpeg cache remove --all");
    home.text("lastpeg cache limit 0");
    home.fails("lastpeg cache remove my-illustration", 2, "no store named");
    for file in files {
        assert_eq!(fs::read_to_string(home.path("cache").join(file)).unwrap(), MINE);
    }
    assert_eq!(home.path("cache/link").is_symlink(), cfg!(unix));
    home.text("lastpeg-query verify --store elsewhere");
}

#[test]
fn a_user_s_files_in_a_store_outlast_eviction_and_removal_and_hinder_no_later_table() {
    let home = Home::new();
    let answer = home.json(ASK);
    let folder = only_store(&home);
    furnish(&folder);
    for removal in ["lastpeg cache limit 1K", "lastpeg cache remove --all"] {
        home.text(removal);
        assert_eq!(others_beside_furniture(&folder), 0);
        assert_eq!(home.text("lastpeg cache list --json"), "");
        home.text("lastpeg cache limit 1G");
        assert_eq!(home.json(ASK), answer);
        assert_eq!(only_store(&home), folder);
    }
}

#[test]
fn a_writer_clears_away_only_its_own_leftovers_and_replaces_nothing() {
    let home = Home::new();
    let explore = "lastpeg explore --board triangle15 --store s";
    home.text(&format!("{explore} --max-depth 3"));
    furnish(&home.path("s"));
    fs::copy(home.path("s/layer-03"), home.path("s/layer-05.tmp")).unwrap();
    for name in ["s/layer-07", "s/winning-02.tmp", "s/lastpeg-lock", "s/layer-999.tmp"] {
        fs::write(home.path(name), MINE).unwrap();
    }
    for name in ["layer-07", "winning-02.tmp"] {
        home.fails(explore, 1, &format!("{name}: something that lastpeg did not write"));
        fs::rename(home.path("s").join(name), home.path(name)).unwrap();
    }
    assert_eq!(home.json(explore)["solutions"], "29760");
    for name in ["layer-07", "winning-02.tmp", "s/lastpeg-lock", "s/layer-999.tmp"] {
        assert_eq!(fs::read_to_string(home.path(name)).unwrap(), MINE);
    }
    assert!(others_beside_furniture(&home.path("s")) > 0 && !home.path("s/layer-05.tmp").exists());

    // A damaged file is rebuilt, but a folder in its place is not a damaged file.
    fs::remove_file(home.path("s/layer-02")).unwrap();
    furnish(&home.path("s/layer-02"));
    home.fails(explore, 1, "layer-02");
    assert_eq!(others_beside_furniture(&home.path("s/layer-02")), 0);
}

#[test]
fn saving_the_limit_replaces_only_a_limit() {
    let home = Home::new();
    fs::create_dir(home.path("cache")).unwrap();
    fs::write(home.path("cache/size-limit.tmp"), MINE).unwrap();
    home.text("lastpeg cache limit 1G");
    fs::write(home.path("cache/size-limit"), MINE).unwrap();
    home.fails("lastpeg cache limit 2G", 1, "size-limit");
    assert!(super::read(&home.path("cache")).into_values().eq([MINE.as_bytes(); 2]));
}
