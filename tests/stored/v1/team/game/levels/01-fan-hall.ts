// Exported by Burrow. Edit the district files, not this one.
export default {
  "version": 1,
  "name": "Fan Hall",
  "palette": {
    "wall": "#18e0ff",
    "glow": "#0a84ff",
    "accent": "#ffd23f",
    "background": "#070a18"
  },
  "timer": 20,
  "enemySpeed": 1.0,
  "music": {
    "root": "A3",
    "tempo": 112
  },
  "hazards": {},
  "notes": "",
  "properties": {},
  "objects": [],
  "rows": [
    "###########",
    "#...*.....P",
    "#.#########",
    "#. qq f   C",
    "#.######## ",
    "#.######## ",
    "#....L....X",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########",
    "###########"
  ],
  "overrides": [
    {
      "x": 16,
      "y": 3,
      "tile": "p"
    },
    {
      "x": 17,
      "y": 3,
      "tile": "p"
    }
  ]
} as const;
