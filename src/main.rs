fn main() -> std::process::ExitCode {
    moonfall::cli::main()
}
