# Words for one kind of goods. Whichever the catalogue uses, the others find it.
same_goods:
  - tv, television, telly, tele, tv set
  - laptop, lappy, laptop computer, notebook computer
  - phone, smartphone, mobile, mobile phone, cell phone, handset
  - headphones, headset, earphones
  - earbuds, in ear, earbud, buds, iem
  - mouse, mice
  - fridge, refrigerator
  - washing machine, washer
  - vacuum, vacuum cleaner, hoover
  - sofa, couch, settee
  - bike, bicycle, cycle, pushbike
  - electric bike, ebike, electric bicycle
  - mountain bike, mtb
  - sunscreen, sun cream, sunblock, suncream
  - wardrobe, closet
  - bookcase, bookshelf
  - fixie, fixed gear bike, fixed gear bicycle
  - t shirt, tee, tee shirt
  - trousers, pants, slacks
  - sweater, jumper, pullover
  - sneakers, trainers
  - hoodie, hoody, hooded sweatshirt
  - backpack, rucksack
  - handbag, purse
  - sunglasses, shades, sunnies
  - knife, knives
  - scarf, scarves
  - shelf, shelves
  - cable, cord, lead
  - mount, bracket
  - torch, flashlight
  - mudguard, fender
  - pressure washer, jet wash, jet washer, power washer
  - nappies, diapers
  - pram, stroller, pushchair
  - watch, wristwatch
  - clothing, clothes, apparel
  - car, vehicle, automobile
  - biscuit, cookie
  - perfume, cologne

# The same for values.
same_values:
  - over ear, circumaural, around ear, over the ear
  - on ear, supra aural
  - women, woman, ladies, female
  - men, male, gents
  - kids, children, childrens
  - 2 in 1, convertible
  - 4k, uhd, ultra hd, 3840x2160, 2160p
  - 8k, 7680x4320
  - full hd, fhd, 1080p, 1920x1080
  - quad hd, qhd, 1440p, 2560x1440
  - hd ready, 720p, 1366x768
  - macos, osx, mac os x
  - nvidia, geforce
  - ssd, solid state
  - hdd, hard disk
  - wireless, cordless
  - wired, corded
  - hp, hewlett packard
  - iphone, i phone
  - wood, wooden
  - wool, woolen, woollen
  - gold, golden
  - sparkling, fizz, fizzy, bubbly
  - used, second hand, pre owned
  - automatic, auto
  - petrol, gasoline
  - saloon, sedan
  - estate, wagon, station wagon
  - vw, volkswagen
  - hardback, hardcover
  - paperback, softcover
  - science fiction, sci fi
  - france, french
  - italy, italian
  - spain, spanish
  - germany, german
  - portugal, portuguese
  - australia, australian
  - chile, chilean
  - argentina, argentinian, argentine
  - south africa, south african
  - usa, united states, american
  - uk, united kingdom, british
  - switzerland, swiss
  - japan, japanese
  - china, chinese
  - korea, korean
  - india, indian
  - scotland, scottish
  - ireland, irish
  - mexico, mexican
  - colombia, colombian
  - ethiopia, ethiopian
  - brazil, brazilian
  - xs, extra small, x small
  - s, small
  - m, medium
  - l, large
  - xl, extra large, x large
  - xxl, 2xl, xx large

# Words that may stand for something else, which does not stand for them.
stand_ins:
  notebook: laptop
  computer: laptop, desktop, pc
  pc: desktop, computer, laptop
  chromebook: chrome os
  mac: macos
  cans: headphones
  coat: jacket
  jacket: coat
  shoes: footwear, sneakers
  ambidextrous: both
  lefty: left
  moto: motorola
  razor: razer
  wooden: &woods wood, oak, walnut, pine, teak, beech, bamboo
  wood: *woods
  blue: navy
  red: burgundy, maroon, crimson
  gray: charcoal
  green: olive, sage
  yellow: mustard
  mains: corded
  mains powered: corded
  battery powered: cordless
  amoled: oled
  oled: amoled

# Whom it is for, in a shop that has goods for men and for women.
wearers:
  men: men, man, husband, boyfriend, dad, father, brother, grandpa, him
  women: women, woman, wife, girlfriend, mum, mom, mother, sister, grandma, her

# Others that people shop for. "My cat" is a wish, where "my Dell" is none.
dependants: dog, puppy, cat, kitten, rabbit, hamster, bird, horse, baby, toddler, boy, girl

# Kinds of these goods. A shop that has the goods and never uses the word is taken to sell them.
broader:
  shoe: sneakers, trainers
  book: novels
# How to know goods that no category is called after: by an attribute with one of these labels, and by the
# middling size of the screen.
telltales:
  laptop: {labels: "ram, memory, cpu, processor", inches: [10, 19]}
  phone: {labels: "ram, memory, storage, camera, battery", inches: [2, 7.5]}
  tv: {labels: "resolution, hdmi, display, panel", inches: [30, 110]}
  car: {labels: "mileage, gearbox, odometer"}
  mouse: {labels: "dpi, tracking method"}
  headphones: {labels: "enclosure, impedance, noise canceling"}
  wine: {labels: "grape, varietal, winery, appellation"}
  beer: {labels: "ibu, brewery"}
  whisky: {labels: "cask, peat"}
  coffee: {labels: roast}
  tea: {labels: "steep time, steeping"}
  book: {labels: "author, isbn"}
  bike: {labels: "groupset, derailleur, frame material"}
  watch: {labels: movement}
  perfume: {labels: "top notes, base notes"}
  shoes: {labels: "heel height, heel drop"}
  guitar: {labels: "pickups, frets"}
  camera: {labels: "sensor size, lens mount"}
  mattress: {labels: firmness}
  plant: {labels: "watering, hardiness"}
  tire: {labels: "load index, speed rating"}

# Goods and makers that shoppers ask for, so that the clerk can say that this shop has none.
goods: >-
  air conditioner, air fryer, air purifier, bag, bed, beer, belt, blanket, blender, blouse, book, bookcase,
  boots, bottle, bowl, bra, bracelet, brush, cabinet, camera, candle, cap, car, carpet, case, chair, charger,
  cheese, chocolate, clock, coat, coffee, coffee machine, coffee maker, comb, computer, conditioner, console,
  controller, cooker, cover, cup, curtain, cushion, desk, desktop, dishwasher, dock, doll, dress, drill, drone,
  dryer, duvet, earrings, e reader, flowers, food, freezer, furniture, glasses, gloves, grill, groceries,
  guitar, hair dryer, hat, heater, helmet, ink, ipad, iron, jacket, jeans, jewelry, kettle, keyboard, kindle,
  lamp, lawn mower, leggings, lens, lipstick, lock, luggage, makeup, mat, mattress, microwave, mirror, mixer,
  monitor, mouse pad, mug, necklace, oven, pad, paint, pan, paper, pen, perfume, piano, pillow, pizza, plant,
  plate, playstation, pot, power bank, printer, projector, protector, ps5, radio, razor, remote, ring, router,
  rug, sandals, scanner, scooter, screen protector, shampoo, shaver, shirt, shoes, shorts, skirt, sleeve,
  slippers, smartwatch, soap, socks, soundbar, speaker, stand, stove, strap, suit, suitcase, sunscreen,
  swimsuit, table, tablet, tea, tent, tire, toaster, toothbrush, toothpaste, towel, toy, tripod, umbrella,
  underwear, video game, wallet, wardrobe, webcam, wine, xbox, adapter, accessories, champagne, whisky, gin, vodka, macbook, airpods,
  chromebook, thinkpad, galaxy, pixel, iphone, fan, basket, top
brands: >-
  acer, adidas, alienware, apple, asics, asus, beats, benq, bose, bosch, canon, casio, corsair, dell, dyson, epson,
  fitbit, fujitsu, garmin, google, gopro, gucci, haier, hisense, hitachi, hp, htc, huawei, ikea, jabra, jbl, lego, lenovo,
  levis, lg, logitech, microsoft, miele, motorola, msi, nike, nikon, nintendo, nokia, oneplus, oppo, panasonic, philips,
  prada, puma, razer, realme, reebok, rolex, samsung, sennheiser, shimano, siemens, sonos, sony, steelseries, tcl,
  toshiba, vivo, vizio, whirlpool, xiaomi, zara
colours: >-
  beige, black, blue, bronze, brown, burgundy, cream, gold, gray, green, ivory, khaki, maroon, navy, olive, orange, pink,
  purple, red, silver, tan, teal, turquoise, violet, white, yellow
