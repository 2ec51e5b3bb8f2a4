# The shopper's style, account and data.
# The examples are made up and model-labelled.
version: "3.1"

nlu:
  - intent: take_survey
    examples: |
      - take the survey
      - I'd like to do the quiz
      - ask me how I like to shop
      - get to know me
      - find my shopping style
      - start the questionnaire
      - personalise this for me
      - what kind of shopper am I? test me
      - do the style quiz
      - let me fill in my profile

  - intent: give_profile
    examples: |
      - I'm 22
      - I am a 45 year old woman
      - I'm a student
      - I work as an engineer
      - I'm retired
      - I'm a Pisces
      - I'm into sport and movies
      - my hobbies are reading and travel
      - male, 30, teacher
      - I'm a 22 year old student, male, into sport
      - my income is low
      - about me: I'm a doctor in my fifties
      - my star sign is Leo
      - sorry, I'm actually 51
      - I'm female and 28 years old

  - intent: choose_persona
    examples: |
      - switch to the thrifty style
      - switch to the playful style
      - switch to the passive style
      - switch to the meticulous style
      - switch to the prestige style
      - switch to the loyal style
      - change my shopping style
      - I want a different persona
      - treat me as a meticulous shopper
      - use the prestige persona
      - set my style to loyal
      - that's not my style, let me choose another
      - which styles are there
      - be thrifty
      - I'm not thrifty
      - stop treating me as a bargain hunter

  - intent: ask_persona
    examples: |
      - what's my persona
      - which shopping style do you think I have
      - why did I get this persona
      - why do you think I'm thrifty
      - what type of shopper am I
      - how did you decide my style
      - which group am I in
      - why are you treating me like this kind of customer
      - why this style?

  - intent: ask_my_data
    examples: |
      - what do you know about me
      - what data do you have on me
      - show my profile
      - what have you stored about me
      - do you keep my information
      - are you tracking me
      - who am I logged in as
      - what's in my account
      - privacy
      - which segment am I in

  - intent: export_data
    examples: |
      - export my data
      - download my data
      - send me a copy of my information
      - I want all my data
      - give me my data as a file
      - data access request
      - can I get a copy of what you hold on me

  - intent: erase_data
    examples: |
      - delete my data
      - erase everything about me
      - forget me
      - delete my account
      - remove my personal information
      - wipe my history
      - I want to be forgotten
      - erase this conversation
      - close my account
      - forget my age
      - remove my income from my profile
      - delete my job

  - intent: log_in
    examples: |
      - log in
      - login
      - sign in
      - I have an account
      - let me sign in
      - I want to log into my account
      - I'm already a member
      - I'm customer 12345
      - sign me in

  - intent: register
    examples: |
      - register
      - sign up
      - create an account
      - I want to become a member
      - make me an account
      - how do I join
      - open a new account

  - intent: reset_password
    examples: |
      - I forgot my password
      - reset my password
      - I can't log in
      - change my password
      - I'm locked out of my account
      - lost password

  - intent: log_out
    examples: |
      - log out
      - sign out
      - logout
      - sign me out
      - log me off
      - unlink this chat from my account

  - intent: link_account
    examples: |
      - link my account
      - connect Telegram to my account
      - I want to carry on in WhatsApp
      - give me a link code
      - continue this on my phone
      - link this chat to my account
      - use my cart on Messenger
      - my link code is K7M2-9QXD
      - link 4HT8-WZ3P
