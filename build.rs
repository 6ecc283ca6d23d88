fn main() {
    // `include_dir!` notices an edited script, but not a new one.
    println!("cargo::rerun-if-changed=scripts");
}
