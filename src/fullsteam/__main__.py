from fullsteam.cli import main

main()
