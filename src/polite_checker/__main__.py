from polite_checker.cli import main

if __name__ == "__main__":
    main()
