//! Builds Lua, unpatched, with a header of our own: `src/script/sandbox/vm.h` says why.

use std::env;

fn main() {
    // `include_dir!` notices an edited script, but not a new one.
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=src/script/sandbox/vm.h");
    println!("cargo::rerun-if-changed=src/script/sandbox/vm.c");

    // The path is relative because `CFLAGS` is split at spaces. Fused multiplication would change last digits.
    let mut flags = env::var("CFLAGS").unwrap_or_default();
    flags += " -I. -DLUA_USER_H=<src/script/sandbox/vm.h>";
    if env::var("CARGO_CFG_TARGET_ENV").as_deref() != Ok("msvc") {
        flags += " -ffp-contract=off";
    }
    // SAFETY: a build script has one thread, and lua-src takes flags in no other way.
    unsafe { env::set_var("CFLAGS", flags) };
    lua_src::Build::new().opt_level("3").debug(false).build(lua_src::Lua54).print_cargo_metadata();
}
