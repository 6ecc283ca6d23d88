fn main() -> std::process::ExitCode {
    // SAFETY: no thread has been started yet.
    unsafe { moonfall::platform::switch_off_input_method() };
    moonfall::cli::main()
}
