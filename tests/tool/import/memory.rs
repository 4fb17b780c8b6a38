//! A JSON file at its limit of 128 MiB takes under 1 GiB, and a smaller one its share of that.

use std::time::Duration;

use crate::support::Sandbox;

const MIB: usize = 1 << 20;

/// The shortest names there are, each with its quotes.
fn names() -> impl Iterator<Item = String> {
    let letters: Vec<char> = ('#'..='~').filter(|&letter| letter != '\\').collect();
    (1..).map(move |mut number: usize| {
        let mut name = String::new();
        while number > 0 {
            name.push(letters[(number - 1) % letters.len()]);
            number = (number - 1) / letters.len();
        }
        format!("\"{name}\"")
    })
}

fn filled(bytes: usize, start: &str, items: impl Iterator<Item = String>, end: &str) -> String {
    let mut json = start.to_owned();
    for item in items {
        // One byte for the comma, and one for the line end.
        if json.len() + item.len() + end.len() + 2 > bytes {
            break;
        }
        json.extend([&item, ","]);
    }
    json + end
}

/// One parent of everyone, and then a cycle.
fn most_people(bytes: usize) -> String {
    filled(
        bytes,
        r#"{"Primero":["#,
        names(),
        r#""Final"],"Final":["Primero"]}"#,
    )
}

fn most_links(bytes: usize) -> String {
    const CHILDREN: usize = 4000;
    let children = names().take(CHILDREN).collect::<Vec<_>>().join(",");
    let families = names()
        .skip(CHILDREN)
        .map(|parent| format!("{parent}:[{children}]"));
    filled(bytes, "{", families, r#""Final":[]}"#)
}

/// The highest resident size of an import, in MiB, which the kernel keeps while the process lives.
fn peak_of_importing(json: &str) -> usize {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", json);
    let mut import = sandbox.command("import a.json").spawn().unwrap();
    let status_file = format!("/proc/{}/status", import.id());
    let mut kibibytes = 0;
    while import.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(&status_file).unwrap();
        if let Some((_, rest)) = status.split_once("VmHWM:") {
            kibibytes = rest.split_whitespace().next().unwrap().parse().unwrap();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(import.wait().unwrap().success());
    assert!(kibibytes > 0);
    kibibytes / 1024
}

#[test]
fn a_small_json_takes_its_share() {
    // The program's own pages are many in a debug build, so a tiny import measures them.
    const SQLITE_CACHE: usize = 32;
    let fixed = peak_of_importing(&most_links(MIB / 16)) + SQLITE_CACHE;
    let peak = peak_of_importing(&most_links(4 * MIB));
    assert!(
        peak < fixed + 1024 / 32,
        "{peak} MiB, of which {fixed} are fixed"
    );
}

#[test]
#[ignore = "takes minutes: cargo test --release --test tool memory -- --ignored"]
fn the_largest_json_takes_under_a_gibibyte() {
    for shape in [most_people, most_links] {
        let peak = peak_of_importing(&shape(128 * MIB));
        println!("{peak} MiB");
        assert!(peak < 1024, "{peak} MiB");
    }
}
