from cardcomic.bots._bot import dice as dice, seeding as seeding
