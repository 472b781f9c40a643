from regcourse.cli import main

main()
