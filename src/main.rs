fn main() -> std::process::ExitCode {
    burrow::cli::main()
}
