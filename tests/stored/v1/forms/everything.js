// Exported by Burrow. Edit the district files, not this one.
export default {
  "version": 1,
  "name": "Everything \"at once\"",
  "palette": {
    "wall": "#112233",
    "glow": "#445566",
    "accent": "#778899",
    "background": "#0a0b0c"
  },
  "timer": 77,
  "enemy_speed": 1.27,
  "music": {
    "root": "F#2",
    "tempo": 133
  },
  "hazards": {
    "vent": {
      "on": 0.7,
      "off": 2.3,
      "offset": 0.4
    },
    "laser": {
      "on": 1.1,
      "off": 1.9,
      "offset": 0.6
    },
    "crystal": {
      "shift": 3.3
    },
    "platform": {
      "dock": 1.2,
      "per_tile": 0.4
    }
  },
  "notes": "Every field and every tile.\nA second line: \"quoted\", Ωμέγα 迷宮.",
  "properties": {
    "ambience": "low hum",
    "timer": "not the setting"
  },
  "objects": [
    {
      "name": "Generator",
      "x": 10.0,
      "y": 9.25
    },
    {
      "name": "Old sign",
      "x": -1.5,
      "y": 3.0
    }
  ],
  "half": [
    "###########",
    "#ooooo$d.oP",
    "#o#########",
    "#o.k.j.K.J.",
    "#o#%#?#####",
    "#o#.#.#S.D.",
    "#o#########",
    "#oh.=.A.B.~",
    "#o#########",
    "#o<>^v.....",
    "#o#########",
    "#om__.....W",
    "#o#########",
    "#o1.2.3.4..",
    "#o#########",
    "#o5.6.7.8..",
    "#o#########",
    "#o9.......C",
    "#o########.",
    "#oooooooooX",
    "###########"
  ],
  "overrides": [
    {
      "x": 3,
      "y": 1,
      "tile": "."
    },
    {
      "x": 17,
      "y": 3,
      "tile": "d"
    },
    {
      "x": 19,
      "y": 19,
      "tile": "$"
    }
  ]
};
