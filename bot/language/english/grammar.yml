# The part that words play in a shopper's sentence. A phrase may play several, and the longest phrase wins.
# Write "not" for don't, doesn't, isn't, can't and the like.
cues:
  # Words that other cues reach across: "not (from) Apple", "(a) budget (of) 500".
  glue: >-
    a, an, the, of, is, are, be, being, to, at, from, by, in, on, as, do, does, it, its, that, this, which, any,
    anything, something, some, one, ones, my, really, very, quite, so, much, bit, little, slightly, even, just,
    only, should, must, would, will, can, could, has, have, having, got, with, want, wants, need, needs, like, go,
    going, get, made, pay, spend, spending, afford, want to, need to, like to, looking to, looking for, was, were,
    for, maybe, perhaps, probably, preferably, ideally, somewhere, say, still, kind, sort, way, far, lot, those,
    these, able to, willing to, prepared to, that much, :, (, ), buy, want to buy, stay, keep, all, either, now,
    also, w /, solid, pure, genuine, friendly
  stop: ., ;, !, ?, but, however, though, although, because, since, so that, unless, whereas, instead, then
  comma: ","
  or: or, /, nor, or maybe, or else, and / or, or even, alternatively
  and: and, n, +, as well as, plus
  with: >-
    with, has, have, having, including, includes, include, in, without, no, comes with, come with, w /
  not: >-
    not, no, non, never, without, except, excluding, exclude, avoid, hate, dislike, neither, anything but,
    everything but, all but, any but, other than, apart from, aside from, rather than, instead of, besides,
    nothing from, nothing by, nothing with, nothing in, nothing, none from, no more, not a fan of, not keen on,
    not into, not interested in, sick of, tired of, fed up with, stay away from, steer clear of, allergic to,
    not stand, not think i, not show me, not show, not give me, rule out, leave out, w / o, skip the, no to,
    rather not, prefer not, not fond of, definitely not, not really, not particularly, hates, hated, dislikes,
    avoiding, avoids, detest, detests, loathe, despise, excl, minus, except for, intolerant to, allergy to, free of,
    free from, bored of, bored with, had enough of, done with, put off by, bad experience with, bad experiences with,
    problems with, trouble with, burned by, stay clear of, keep away from, anywhere but, anyone but, anybody but, no longer want, reacts to
  not_after: >-
    is out, are out, is no good, are no good, is a no, sucks, suck, is not for me, not for me, free, allergy, intolerant,
    intolerance, is a dealbreaker, is a deal breaker, is not an option, is not my thing, will not do, not work for me
  # With one of these said of it, a value is turned down: "silver is ugly".
  scorn: >-
    rubbish, ugly, awful, terrible, horrible, hideous, junk, trash, crap, garbage, useless, overpriced, overrated,
    unreliable, boring, gross, disgusting, nasty, bad, worst, overkill, tacky, flimsy
  # A new thought starts, so an earlier "no" has run its course.
  fresh: i, we, actually, make, show, give, prefer, rather, please, sorry, just, only, wait
  want: >-
    want, wants, need, needs, looking for, look for, searching for, search for, shopping for, find, prefer, i like,
    would like, i love, would love, fancy, am after, interested in, in the market for, recommend, suggest, buy,
    purchase, purchasing, buying, want to buy, get me, give me, something, anything, how about, what about, must
    have, should have, must be, should be, has to, needs to be, go with, go for, switch to, preferably, ideally,
    show, sell, do you have, have you got, got any, do you stock, do you carry, wanna, browse, hoping for, smth,
    sth, i am after, i am looking, we need, we want, needs to, got to be, have to be
  # The next word is a verb: "want to watch" is not about watches.
  verb: >-
    want to, need to, like to, looking to, how to, able to, going to, have to, i, you, we, please help, you to,
    me to, wanna, help me, trying to, planning to
  purpose: >-
    for, used for, use for, good for, suitable for, suited to, great for, best for, ideal for, mainly, mostly,
    to use in, to use for, to do, can handle, i do, i am into, i am a, i am an, as a, good at
  also: also, too, as well, in addition, include, add
  correction: >-
    actually, make that, make it, change it to, change that to, change to, instead, i meant, i mean, on second thought,
    on second thoughts, rather, raise it to, lower it to, increase it to, bump it to, bump it up to, push it to,
    drop it to, no wait, wait no, scratch that, sorry, let say, change, update, set

  max: >-
    under, below, up to, upto, max, maximum, at most, within, <, ≤, limit, cap, capped at, tops, ceiling, not
    exceed, not exceeding, sub, as much as, stretch to, could go to, can go to, push to, till, until, top end, beneath, less then, up till, no
    more than
  min: >-
    over, above, at least, atleast, min, minimum, >, ≥, starting at, starting from, upwards of, exceed, exceeding,
    beyond, past, north of, more then, from
  max_after: >-
    or less, or under, or below, or lower, or smaller, or lighter, or cheaper, or fewer, or shorter, or older,
    and under, and below, and less, and smaller, and down, max, maximum, tops, at most, at the most, is my
    limit, is the limit, is my max, is the most, or sooner, or narrower, or thinner, or earlier
  min_after: >-
    or more, or over, or above, or higher, or bigger, or larger, or better, or greater, or newer, or faster, or longer,
    or up, or later, or heavier, or wider, and up, and above, and over, and higher, and bigger, and larger, upwards,
    plus, +, min, minimum, at least, at the least, onwards
  around: >-
    around, about, roughly, approximately, approx, circa, near, nearly, close to, ~, in the region of, in the
    range of, something like, round about, almost, in the ballpark of, more like
  around_after: ish, or so, or thereabouts, give or take, more or less, mark, range, ballpark, roughly, approx
  # Before a length, these make it the most that there is room for.
  room: fit, to fit, fits, fit in, fit into, fits in, fit through, room for, space for
  exactly: exactly, precisely, exact
  between: between, from, range, in the range of, ranging from
  to: to, -, through, till, until, up to, upto
  than: than, then
  spend: spend, spending, pay, paying, afford, to spend, saved, saved up, to play with
  more: more, lots of, plenty of, loads of, a lot of, extra, tons of
  less: less, fewer, too much, too many, not need that much, not need so much, not need that many
  lower: lower, reduce, decrease, cut, down, drop
  most: most, maximum, max
  least: least, minimum
  too: too, overly, excessively, bit too
  somewhat: bit, little, tad, slightly
  enough: enough
  how: how, how much, how many

  any: any, whatever, whichever, any kind of, any sort of, all, every, no particular, no specific, regardless of
  indifferent: >-
    not care, not matter, not mind, no matter, no preference, no preferences, not important, unimportant, not
    fussed, not fussy, not bothered, not picky, not a concern, not an issue, not a problem, no object, no issue,
    irrelevant, not really care, not really matter, not really mind, not too fussed, not too bothered, not that
    important, not so interested in, not worried, makes no difference, can be anything, is flexible, am
    flexible, not a priority, not need, no need, not necessary, not needed, not required, not essential,
    optional, not have to, not really need, no limit, no upper limit, no max, no maximum, unlimited, not care less, not have a preference, am open
    on, not a must, can live without, no budget, not have a budget, no fixed budget, no set budget, sky the
    limit, sky is the limit
  accepting: not mind, not really mind
  # A whole answer that leaves the choice to the clerk.
  pass: >-
    no idea, not know, dunno, idk, not sure, unsure, no clue, not a clue, not got a clue, not have a clue, not the
    foggiest, not the faintest, not tell you, not say, not decide, beats me, you choose, you pick, you decide, up to you, your
    call, your choice, surprise me, skip, pass, next question, whatever, whichever, either, any, anything, all
    the same, am easy, no opinion, any of them, any of these, any of those, either way, either one, not really
    know, never mind, nevermind, all good, all fine
  forget: >-
    forget, ignore, drop, scrap, scratch, never mind, nevermind, disregard, clear, reset, lose, get rid of, remove,
    cancel, delete, lift, no longer, take off, ditch, skip the
  "yes": >-
    yes, yeah, yep, yup, yea, sure, definitely, absolutely, of course, certainly, ok, okay, y, please do, i do,
    that would be nice, would be nice, would be good, would be great, a must, essential, why not, aye, yes please
  "no": >-
    no, nope, nah, no thanks, no thank you, n, no way, rather not, definitely not, without, not, not really, not
    particularly, not for me, prefer not
  other: something else, other, another, none of these, none of those, none of them, neither, anything else

  the: the, that, this, those, these, both, my
  it: >-
    it, its, this, that, they, them, those, these, take it, take that, take this, buy it, buy this, buy that,
    order it, order this, order that
  this_one: this one, that one, this product, that product, this item, that item, this model, that model
  all_shown: >-
    both, all of them, all of these, all of those, all three, all four, them all, these two, those two, the two,
    both of them, these, those, them, they, take both, any of these, any of them, any of those, which of these,
    which of them, either of them
  one: one, model, option, item, product, version, choice, result, suggestion, recommendation, pick
  ones: ones, models, options, items, products, versions, results
  numbered: "number, #, option, item, nr, product, choice"
  last: last, final, bottom, latter
  middle: middle
  other_one: other one
  similar: >-
    similar, similar to, same as, the same as, same, something like, anything like, more like, one like, ones
    like, just like, alternative, alternatives, alternative to, alternatives to, comparable, equivalent, same
    thing, version of
  question: >-
    does, do, is, are, has, can, will, how, how much, how many, what, which, why, when, where, would,
    tell me, which one, which of these, which of them, what is, what are
  times: x, ×, of, pcs, pieces, units, copies, pairs, pair, packs, more
  quantity: x, ×, quantity, qty, quantity to, quantity of
  only: only, just
  which: which, which one, which of these, which of them
  # "Like" after these is a verb.
  liking: i, we, would, not, really, do, quite, also, might
  too_dear: >-
    over my budget, over budget, above my budget, out of my budget, out of my price range, beyond my budget, more
    than i can afford, not afford that, not afford it, not afford these, not afford those, too much, out of budget,
    too rich for me, too rich for my blood, bit much
  # Parts of model names that are also grammar.
  suffix: max, plus, one, go, x, s, e, z, note, play, power, edge, open, view, fit, air, series, book, top, light

  add: >-
    add, will take, will have, take the, take it, take that, take this, take both, put, buy the, buy it, buy
    this, buy that, order the, order it, order this, order that, will buy, will get, will go with, will go for,
    grab, chuck in, throw in, purchase the
  swap: swap, exchange, switch, replace, change, instead, i meant, make it, make that, change it to, change that to, change to, switch to
  remove: remove, delete, take out, take off, get rid of, drop, cancel, ditch
  compare: >-
    compare, comparison, versus, vs, difference, differences, differ, side by side, compared, difference between,
    differences between
  details: >-
    details, detail, tell me about, tell me more, more about, more on, info, information, specs, specifications,
    describe, description, know more, look at the
  explain: >-
    explain, mean, means, meaning, stand for, stands for, define, definition, what is a, what is an
  # With a value after them, these ask for advice on it, and not for the value.
  advice: do i need, do i really need, would i need, will i need, should i get, should i go for, what is better, is it worth
  define: what is, what are, difference between
  cart: cart, basket, trolley, checkout, check out
  stock: in stock, out of stock, sold out, available, availability, any left, are left, how many left, how many are left, stock
  trade: sell, selling, do you stock, do you carry
  article: a, an, some
  show: show, list, see, view, browse
  sell: >-
    sell, selling, do you have, have you got, got any, do you stock, do you carry, do you do, do you offer, you have any,
    are there any, you got any, do u have

  # What follows is about the shopper or the service, and holds no wish.
  aside: >-
    call me, ring me, text me, phone me, email me, reach me, contact me, my number, phone number, mobile number,
    cell number, my name, my email, my address, my order, order number, order no, order #, tracking
    number, my old, my current, my last, my previous, my existing, i own, i already have, i had, i bought, i
    ordered, i used to, i currently have, i live, i am from, ship to, deliver to, shipping to, delivery to, pay
    with, pay by, pay in, return, returns, refund, my account, my password, my package, my parcel, postcode, zip
    code, coupon, promo code, discount code, voucher, my card, credit card, on the phone, by phone, over the
    phone, i was born, i was here, complaint, free shipping, free delivery, opening hours, where is my, track, talk to,
    speak to, speak with, remind me, i paid
  service: return, returns, refund, my order, complaint, track, repair, fix, where is my
  # A number after these tells of a person.
  age: >-
    i am, i am actually, i am only, i am now, am, aged, age, he is, she is, who is, turning, turned, son is, daughter is, kid is, we are, my age is
  age_after: years old, year old, yr old, yrs old, yo, y / o, years of age
  count_after: am, pm, oclock, people, times

  # Conversation. These are never reported as unread, and name a product only where the sentence insists.
  chat: >-
    hi, hello, hey, hiya, howdy, yo, good morning, good afternoon, good evening, good day, good night, greetings,
    bye, goodbye, see you, thanks, thank, thx, ty, cheers, please, pls, plz, kindly, welcome, sorry, excuse, pardon,
    oh, ah, um, umm, uh, hm, hmm, hmmm, er, erm, well, wow, lol, haha, oops, alright, right, all right, fine, great,
    nice, cool, awesome, perfect, lovely, wonderful, excellent, amazing, brilliant, not bad, no problem, no worries,
    bad, wrong, black friday, cyber monday, apple pay, google pay, samsung pay, in stock, out of stock, go back,
    start over, start again, as long as, by the way, in fact, at all, a few, in mind, to be honest, right now, so
    far, for now, one more thing, one moment, one second, a second, hold on, hang on, first of all, at first, first
    time, at last, nothing else, nothing special, me, mine, myself, your, yours, u, ur, us, our, he,
    she, him, his, her, their, there, here, who, whose, whom, someone, somebody, anyone, anybody, everyone,
    everything, thing, things, stuff, am, been, had, did, done, doing, may, might, shall, let, lets, if, whether,
    while, else, again, already, yet, ever, always, often, usually, sometimes, soon, today, tomorrow, tonight,
    yesterday, later, before, after, during, into, onto, out, off, up, down, back, away, along, across, per, via,
    each, such, own, few, many, several, couple, none, others, different, next, previous, rest, first, new, brand
    new, old, open, close, closed, free, real, true, false, think, thinking, thought, guess, suppose, reckon,
    believe, know, knew, wonder, wondering, hope, hoping, wish, feel, seem, seems, sound, sounds, look, looks,
    looking, said, saying, tell, told, ask, asked, asking, answer, question, questions, talk, speak, chat, help,
    helping, helpful, assist, try, trying, use, using, used, work, works, come, comes, came, gets, getting, gonna,
    gotta, gimme, makes, making, takes, taking, giving, gave, provide, provided, offer, offers, bring, send, check,
    checking, choose, chose, decide, decided, decision, select, selection, consider, considering, love, loved,
    liked, likes, enjoy, appreciate, happy, glad, pleased, satisfied, satisfactory, acceptable, suitable, suit,
    suits, fits, matter, matters, care, mind, important, possible, possibly, available, availability, stock, shop,
    shopping, store, order, orders, ordering, place, sale, recommended, recommendations, suggestions, advice, idea,
    ideas, preference, preferred, preferable, requirement, filter, filters, restriction, search, found, start,
    restart, undo, continue, finish, stop, wait, ready, total, overall, altogether, anyway, anymore, honestly,
    basically, simply, totally, especially, particular, particularly, specific, specifically, certain, generally,
    pretty, fairly, super, extremely, reasonably, somewhat, decent, normal, regular, standard, usual, proper, ideal,
    quality, type, types, kinds, feature, features, support, supports, supported, built in, built, run, runs,
    running, based, capable, enabled, equipped, compatible, needed, wanted, required, require, meant, level, amount,
    worth, point, picture, pictures, photo, photos, image, link, page, goods, human, person, agent, bot, time, day,
    moment, way, ways, wife, husband, partner, mum, mom, dad, mother, father, son, daughter, friend, brother,
    sister, girlfriend, boyfriend, grandma, grandpa, guys, mate, sir, man, dear, shipping, ship, deliver, payment,
    policy, account, email, replace, replacement, upgrade, broke, broken, raise, increase, reduce, decrease, bump,
    stretch, changed, switch, stick, settle, leaning, towards, lean, tend, fan, interested, interesting, plan,
    planning, understand, shown, showed, showing, mentioned, above all, top, home, both ways, deal, yes and no, etc,
    %, ", a couple of, a couple, favorite, favor, accept, detailed, clearly, forward, primarily, amazon, online,
    included, convenient, possibility, up to par, fond, plenty, fortune, any more, heard, never heard of, lasts, is
    it possible, would it be possible, is that all, is it ok, is that ok, obviously, literally, though, ish, tho,
    btw, atm, at the moment, these days, nowadays, currently, lately, to match, matching, people

ordinals:
  - first, 1st, former, top one
  - second, 2nd
  - third, 3rd
  - fourth, 4th, forth
  - fifth, 5th
  - sixth, 6th

# What goods come in. "A bottle of red" and "12 bottles" ask for no bottle.
containers: bottle, jar, tube, tin, can, box, bag, pack, packet, case, crate, pot, tub, carton, roll, set

# Counts that have no numeral.
counts:
  2: a couple of, a couple, dual
  4: quad
  8: octa
  12: a dozen
  6: half a dozen, hexa

multipliers:
  100: hundred
  1000: k, grand, thousand, thousands
  100000: lakh, lakhs, lac, lacs
  1000000: million, mil
  10000000: crore, crores

# Each line is one sign or word, then the currencies that it can mean, the likeliest first.
currencies:
  $, dollar, dollars, buck, bucks: USD CAD AUD NZD SGD HKD TWD MXN
  €, euro, euros: EUR
  £, pound, pounds, quid, sterling: GBP
  ₹, rs, rupee, rupees: INR PKR LKR NPR
  ¥, yen: JPY CNY
  yuan, rmb: CNY
  kr, kronor, kroner, krona, krone: SEK NOK DKK
  franc, francs: CHF
  peso, pesos: MXN PHP ARS CLP COP
  zl, zloty: PLN
  rand: ZAR
  dirham, dirhams: AED
  reais: BRL
  naira, ₦: NGN
  ₩: KRW

# Names for units beyond the usual ones, and units that a shopper nearly always means as something else.
units:
  TB: tera, teras
  in: incher, inchs, inche
never_units: min, hp, second, mi, m2
# "In" after a number means inches before these.
after_inches: or, and, to, screen, display, please, max, is, would, with

# Joined to a neighbour, these would make another word: "can on", "a round", "or ange".
never_joined: a, an, the, i, in, on, or, to, for, is, no, so, me, can, size, and, of, it, at

# Spellings that are read as another.
rewordings:
  not: >-
    dont, doesnt, didnt, isnt, arent, wasnt, cant, cannot, wont, wouldnt, shouldnt, couldnt, mustnt, neednt, havent,
    hasnt, aint
  i am: im
  i will: ill
  i would: id
  that is: thats
  what is: whats, wats
  you: ya
  he is: hes
  she is: shes
  i: ive
  will: ll
  would: d
  and: "&"
  color: colour
  colors: colours
  colored: coloured
  gray: grey
  favorite: favourite
  aluminum: aluminium, alu
  jewelry: jewellery
  canceling: cancelling
  traveling: travelling
  tire: tyre
  tires: tyres
  cheap: cheep
  difference: diff
  5 quid: fiver
  10 quid: tenner
  moisturizer: moisturiser
  seats: seater
  men: mens
  women: womens
