//! Sets `cfg(has_sound)` for the targets on which `Cargo.toml` depends on maudio.

pub fn declare() {
    let setting =
        |name: &str| std::env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    let has_sound = matches!(
        (&*setting("ARCH"), &*setting("OS"), &*setting("ENV")),
        ("x86_64" | "aarch64", "macos", _)
            | ("x86_64" | "aarch64", _, "msvc")
            | ("x86_64" | "aarch64", "linux", "gnu")
    );
    println!("cargo::rustc-check-cfg=cfg(has_sound)");
    if has_sound {
        println!("cargo::rustc-cfg=has_sound");
    }
}
