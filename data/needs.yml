# What shoppers want a product for. A need favours the products that suit it, and rules none out.
#
#   label:    how the clerk names it (the default is its name)
#   phrases:  what shoppers type; case, plurals and hyphens do not matter
#   has:      values, yes/no features, or words of a name or description, that suit it
#   more:     attributes that should be high, the weightiest first
#   less:     attributes that should be low
#
# Name an attribute by words of its label (refresh rate), by its role (price) or by its unit (mAh).
# Whatever this shop lacks is passed over, so one list serves any catalogue. Changes apply at once.
needs:
  low_price:
    label: a low price
    phrases: [cheap, affordable, inexpensive, low cost, low price, low budget, tight budget, on a budget, small budget,
              budget friendly, entry level, bargain, not break the bank, economical, reasonably priced,
              not much, not want to spend much, not want to spend a lot, not want to spend loads,
              not want to spend a fortune, not cost a fortune]
    less: [price]
  value:
    label: value for money
    phrases: [value for money, good value, best value, great value, bang for the buck, bang for my buck, cost effective]
    more: [rating, discount]
    less: [price]
  premium:
    label: the top of the range
    phrases: [premium, high end, top of the range, top of the line, flagship, luxury, luxurious, fancy, expensive]
    more: [price, rating]
  on_sale:
    label: a discount
    phrases: [on sale, on offer, discounted, reduced, special offer, clearance, good deal, deals]
    more: [discount]
  well_rated:
    label: good reviews
    phrases: [good quality, high quality, best quality, reliable, dependable]
    more: [rating, warranty]
  durable:
    label: hard wear
    phrases: [durable, sturdy, rugged, tough, hard wearing, heavy duty, built to last, robust]
    has: [durable, rugged, sturdy, reinforced, heavy duty]
    more: [warranty]
  eco:
    label: low energy use and waste
    phrases: [eco, eco friendly, sustainable, energy efficient, energy saving, environmentally friendly]
    has: [organic, recycled, sustainable, eco, energy star]
    less: [energy use]
  gift:
    label: a gift
    phrases: [gift, birthday, a present, anniversary]
    has: [gift]
    more: [rating, popularity]
  urgent:
    label: quick delivery
    phrases: [urgent, urgently, asap, in a hurry, fast delivery, quick delivery]
    less: [delivery time]

  gaming:
    phrases: [gaming, games, gamer, play games, playing games, play video games, esports, fortnite, minecraft, pubg, bgmi,
              valorant, fps games, console gaming, for ps5, for my ps5, for xbox, for my xbox, for my playstation]
    has: [gaming, gtx, rtx, game mode, vrr]
    more: [refresh rate, memory, speed, sensitivity]
    less: [response time, latency]
  creative_work:
    label: video and design work
    phrases: [video editing, edit videos, editing videos, editing, photo editing, for photo editing, edit photos, photoshop, premiere,
              graphic design, design work, rendering, 3d modelling, 3d modeling, cad, content creation, music production]
    has: [workstation, quadro, gtx, rtx, i7, i9, ssd]
    more: [memory, speed, storage, resolution, screen size]
  programming:
    phrases: [programming, coding, software development, developer, programmer, data science, machine learning]
    has: [ssd, i7, i9]
    more: [memory, speed, storage]
  performance:
    label: speed
    phrases: [fast, powerful, performance, high performance, snappy, multitasking, heavy use]
    has: [ssd]
    more: [memory, speed, cores]
  office:
    label: office work
    phrases: [office, office work, for work, business, work from home, working from home, wfh, spreadsheets, excel,
              productivity]
    has: [office, business, ultrabook, ssd]
    more: [memory, battery life]
  study:
    label: studying
    phrases: [student, school, college, university, uni, study, studying, studies, homework, schoolwork, online classes]
    has: [student, school]
    less: [price, weight]
    more: [battery life]
  everyday:
    label: everyday use
    phrases: [everyday, everyday use, daily use, basic, basic use, casual use, home use, browsing, web browsing, emails,
              social media, general use]
    has: [everyday]
    less: [price]
    more: [rating]
  travel:
    phrases: [travel, traveling, trips, on the go, on the road, commute, commuting, flights, portable, portability,
              easy to carry, carry around]
    has: [travel, portable, foldable, commuter, noise cancelling, wireless]
    less: [weight]
    more: [battery life]
  calls:
    label: calls
    phrases: [calls, video calls, meetings, zoom, conference calls]
    has: [microphone, webcam, noise cancelling]
    more: [front camera]
  photography:
    phrases: [photography, for photos, for pictures, take photos, taking photos, take pictures, taking pictures,
              good photos, great photos, taking pics, take pics, vlogging, instagram]
    has: [ois, optical zoom]
    more: [camera, front camera, storage]
  selfies:
    phrases: [for selfies, take selfies, taking selfies]
    more: [front camera]
  long_battery:
    label: long battery life
    phrases: [long lasting battery, lasts all day, all day battery, battery that lasts]
    more: [battery life]
  movies:
    label: films
    phrases: [movies, films, cinema, home cinema, home theater, home theatre, movie nights, watching movies, watch movies,
              watching films, watch films, dark room]
    has: [oled, dolby vision, dolby atmos, hdr, 4k]
    more: [screen size, resolution]
  streaming:
    phrases: [streaming, smart, binge watching, box sets]
    has: [smart, apps, netflix, prime video, wifi]
  sport_on_tv:
    label: watching sport
    phrases: [watching sport, watch sport, watching football, watch football, watching cricket, watch cricket]
    more: [refresh rate, screen size]
  bright_room:
    label: a bright room
    phrases: [bright room, sunny room, bright living room, sunlight, daylight, glare, lots of windows]
    has: [qled, mini led, anti glare]
    more: [brightness]
  small_room:
    label: a small room
    phrases: [small room, bedroom, small space, small apartment, small flat, dorm, caravan, for the kitchen, for my kitchen]
    has: [bedroom, compact]
    less: [screen size, width]
  large_room:
    label: a large room
    phrases: [large room, big room, living room, lounge, big living room, large living room]
    has: [living room]
    more: [screen size, sound]
  music:
    phrases: [music, listening to music, listen to music, audiophile, hifi, studio, mixing]
    has: [studio, hi res, audiophile, dolby, over ear]
    more: [sound]
  quiet:
    label: quiet running
    phrases: [quiet, silent]
    has: [quiet, silent]
    less: [noise level]
  comfort:
    phrases: [comfort, comfortable, comfy, ergonomic]
    has: [comfortable, comfort, ergonomic, padded, cushioned, soft]

  exercise:
    phrases: [exercise, gym, workout, working out, fitness, running, for running, jogging, training, sport]
    has: [running, gym, workout, training, sport, breathable, wicking, earbuds, wireless]
  outdoors:
    label: the outdoors
    phrases: [outdoors, outdoor, hiking, camping, trekking]
    has: [outdoor, hiking, camping, trail, waterproof]
  wet_weather:
    label: wet weather
    phrases: [rain, rainy, wet weather]
    has: [waterproof, water resistant, rain]
  cold_weather:
    label: cold weather
    phrases: [winter, cold weather, the cold, warm, snow, cosy, cozy]
    has: [winter, warm, wool, fleece, insulated, thermal, cashmere]
  hot_weather:
    label: hot weather
    phrases: [summer, hot weather, warm weather, beach]
    has: [summer, linen, breathable, lightweight, sleeveless]
  formal:
    label: a formal occasion
    phrases: [formal, wedding, interview, dressy, elegant, party, evening wear]
    has: [formal, elegant, tailored, silk, evening]
  children:
    phrases: [for kids, for my kid, for a kid, child, toddler]
    has: [kids, child, junior, youth]
  seniors:
    label: easy use
    phrases: [elderly, seniors, easy to use, simple to use, beginner]
    has: [easy to use, beginner]
    more: [screen size]
    less: [price]
  large_household:
    label: a large household
    phrases: [big family, large family, family]
    has: [family]
    more: [capacity]

# How the clerk names a wish for much or little of one attribute ("a big screen", "something light"),
# by a word of its key. For any other it says "high" or "low" and the key.
high:
  screen: a big screen
  size: a large size
  battery: long battery life
  camera: a good camera
  rating: good reviews
  release: a recent model
  reviews: a popular choice
  ram: plenty of memory
  storage: plenty of storage
  ports: plenty of ports
  sound: powerful sound
  charging: fast charging
  warranty: a long warranty
low:
  screen: a small screen
  size: a small size
  weight: light weight
  price: a low price
  delivery: quick delivery
