# Kinds of fact that shoppers ask about, however a shop labels them.
#   names:      what shoppers call it
#   labels:     words in an attribute's label that mark it, the surest first; role and unit mark it too
#   more, less: adjectives for much and little of it; their -er and -est forms are derived
#   bare:       what a number alone asks for, where that is not the number itself: min or max
#   better:     -1 where less is better
facts:
  price:
    names: price, prices, priced, pricing, cost, costs, costing, budget, money, price range, how much, price point
    role: price
    more: expensive, pricey, pricy, dear, costly, steep, premium, fancy
    less: cheap, affordable, inexpensive, low cost, low priced, economical
    bare: max
    better: -1
  brand:
    names: brand, brands, maker, makers, manufacturer, company, vendor, who makes, which make, what make, any make
    role: brand
  author: {names: "author, who wrote, written by", labels: author}
  colour: {names: "color, colors, colored, shade", role: colour, labels: color}
  screen size:
    names: screen, display, screen size, display size, diagonal, inches
    labels: screen size, display size, inches, diagonal
    unit: in
  size:
    names: size, sizes, sized, sizing, waist
    role: size
    labels: screen size, display size, size, inches, capacity, volume, width
    more: big, large, huge, roomy, massive
    less: small, compact, tiny
  weight:
    names: weight, weigh, weighs, weighing
    role: weight
    labels: weight
    more: heavy, bulky
    less: light, lightweight, portable
    bare: max
    better: -1
  width: {names: width, labels: width, more: wide, less: narrow}
  height: {names: height, labels: height, more: tall}
  length: {names: length, labels: length, more: long, less: short}
  depth: {names: "depth, thickness", labels: "thickness, depth", more: "deep, thick", less: "thin, slim, shallow"}
  dimensions: {names: "dimensions, measurements", role: dimension}
  rating:
    names: rating, ratings, rated, reviews, reviewed, review, stars, star, score
    role: rating
    labels: user rating, rating, stars
    bare: min
  popularity: {names: "popularity, selling, seller, sellers", role: popularity, more: popular, bare: min}
  release date: {names: "release date, released, release year, launched, launch date, came out, published", role: novelty, labels: vintage, more: "new, recent, young", less: old}
  minimum age: {names: "age, ages", labels: minimum age, bare: max}
  seats: {names: "seats, seating, people, persons", labels: "seats, seating"}
  mileage: {names: "mileage, miles", labels: "mileage, odometer"}
  sun protection: {names: "spf, factor", labels: spf, bare: min}
  alcohol: {names: "alcohol, abv", labels: "abv, alcohol"}
  response time: {names: "response time, latency", labels: "response time, latency", bare: max, better: -1}
  warranty: {names: "warranty, guarantee", role: warranty, labels: warranty, bare: min}
  delivery time: {names: "delivery, delivered, arrive, arrives, delivery time", role: delivery, bare: max, better: -1}
  discount: {names: "discount, discounts, deals, on sale, on offer, off, reduction", role: discount, labels: sale, more: discounted, bare: min}
  energy use:
    names: energy, energy use, power consumption, electricity, running cost, running costs
    role: running_cost
    less: efficient, energy efficient
    bare: max
    better: -1
  memory: {names: "ram, memory", labels: "ram, memory", bare: min}
  storage:
    names: storage, disk, drive, hard drive, hard disk, space, disk space, rom, internal memory, ssd, hdd, memory
    labels: storage, ssd, disk, internal memory, hdd
    bare: min
  battery life: {names: "battery, battery life, runtime, playtime", labels: battery, unit: mAh, bare: min}
  processor: {names: "processor, cpu, chip, chipset", labels: "cpu, processor, chipset, chip"}
  speed: {names: "speed, clock speed", labels: "speed, clock", unit: GHz, more: "fast, quick, powerful", less: slow, bare: min}
  cores: {names: "cores, core", labels: cores, bare: min}
  graphics: {names: "graphics, gpu, graphics card, video card", labels: "gpu, graphics"}
  operating system: {names: "os, operating system, platform", labels: "operating system, os"}
  resolution: {names: "resolution, res", labels: resolution, more: sharp, bare: min}
  refresh rate: {names: "refresh rate, refresh, frame rate", labels: refresh, more: smooth, bare: min}
  brightness: {names: "brightness, nits", labels: brightness, more: bright, less: dim, bare: min}
  camera: {names: "camera, cameras, cam, main camera, back camera, webcam", labels: "rear camera, camera", unit: MP, bare: min}
  front camera: {names: "selfie, selfie camera, selfie cam, front camera, front cam", labels: front camera, bare: min}
  charging: {names: "charging, charge, charging speed", labels: "charging, output power", bare: min}
  sound: {names: "sound, speaker, speakers, audio, sound output", labels: "speaker, sound, audio", more: loud, bare: min}
  noise level: {names: "noise, noise level", labels: noise level, unit: dB, more: noisy, less: quiet, bare: max, better: -1}
  sensitivity: {names: "dpi, sensitivity", labels: dpi, bare: min}
  ports: {names: "ports, port, inputs, connections, sockets", labels: "ports, hdmi, usb, connectivity", bare: min}
  capacity: {names: "capacity, volume", labels: capacity, bare: min}
  gears: {names: "gears, speed, speeds", labels: gears}
  material: {names: "material, materials, fabric, made of, made from", labels: "material, fabric"}
  microphone: {names: "microphone, mic, mics, mike", labels: "microphone, mic"}
  touchscreen: {names: "touchscreen, touch screen, touch", labels: "touchscreen, touch"}
  bluetooth: {names: bluetooth, labels: bluetooth}
  wireless: {names: "wireless, cordless, bluetooth, no wires, without wires, no cable, no cord", labels: "wireless, cordless"}
  wi-fi: {names: wifi, labels: "wifi, wi fi"}
  HDR: {names: hdr, labels: hdr}
  noise cancelling:
    names: noise canceling, noise cancellation, anc
    labels: noise canceling, noise cancellation, anc
  water resistance: {names: "waterproof, water resistant, water resistance, ip rating", labels: "waterproof, water"}
  backlighting: {names: "backlit, backlight, backlit keyboard", labels: "backlit, backlight"}
  handedness: {names: "hand, handed, hander, handedness", labels: hand}
  country of origin: {names: "origin, country, made in", labels: "origin, country"}
  ingredients: {names: "ingredients, allergens", labels: "ingredients, allergens"}
  scent: {names: "unscented, unperfumed", labels: "fragrance free, unscented"}
  care: {names: "washable, machine washable, care instructions", labels: "care, washable"}

# Adjectives that fit any fact. "Good" is more of most things, and less of a price or a weight.
adjectives:
  more: high
  less: low
  good: good, great, decent, excellent, strong, highly, well, solid, nice

# The adjectives of these facts also serve for others: a "bigger" battery, a "longer" warranty.
lending: size, length, speed

# After a length, these say which side it is: "120 cm wide".
sides: {wide: width, tall: height, high: height, long: length, deep: depth, thick: depth, wall: width, gap: width, alcove: width}
# Where an attribute with this word in its key has no unit, a shopper's figure in one of these is taken as it is.
unsaid_units: {mileage: "mi, km", odometer: "mi, km", pixels: MP, megapixels: MP}
# Forms that no rule derives.
comparatives: {better: good, later: new, onwards: new, earlier: old, size up: big, next size up: big, size down: small, next size down: small}
superlatives:
  good: best, top
  new: >-
    latest, what is new, anything new, new arrivals, latest arrivals, recent arrivals, newest arrivals, new in, what
    is new in, just in, just came in, just come in, just arrived, just landed, just released, new releases, latest
    releases, newly added, recently added, new stock
  popular: >-
    bestseller, bestsellers, best seller, best sellers, bestselling, best selling, top seller, top sellers, top
    selling, most sold, most bought, most ordered, sells best, sells most, sells the most, sell the most, sell most,
    selling well, people buying, people buy, others buying, everyone buying, everyone getting, trending, what is
    popular, what is hot
  discounted: what is on sale, what is on offer, anything on sale, any on sale, anything on offer, any deals, best deals
  efficient: cheapest to run
  high: as much as possible, as many as possible, high to low, highest to lowest, descending
  low: as little as possible, low to high, lowest to highest, ascending

# What a bare number in these units asks for, whatever the attribute.
at_least_units: GB, TB, MB, Hz, GHz, mAh, MP, DPI, nits, Wh, yr

# A word that denies a yes/no feature.
opposites: {wired: wireless, corded: wireless, dumb: smart}

# Choices from least to most, for "or better" where the shop's data gives no order.
ladders:
  - celeron, pentium, i3, i5, i7, i9
  - ryzen 3, ryzen 5, ryzen 7, ryzen 9
  - m1, m2, m3, m4, m5
  - hd ready, full hd, quad hd, 4k, 8k
  - lcd, led, qled, oled
  - 3g, 4g, 5g
  - xxs, xs, s, m, l, xl, xxl, xxxl
