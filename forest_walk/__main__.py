from forest_walk.cli import main

main()
