from recombtools.cli.main import main

main()
