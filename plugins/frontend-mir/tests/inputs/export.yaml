version: 1
stages:
  mir: { use: frontend-mir, with: { source: language.rs } }
