from regcourse.isolation.watch import Watch as Watch
