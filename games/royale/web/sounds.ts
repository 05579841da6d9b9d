import { Air, EffectKind, Prompt, Task } from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import { play, type Tone } from "#web/engine/audio";
import { baseOf, toneOfKind } from "#web/engine/looks";
import { type Effect, type Frame, type Hud, type MatchInfo, obstacleId, weaponId } from "./client";
import { engine, shots, stone, tones, wood } from "./tones";

function toneOf(effect: Effect, matchInfo: MatchInfo): Tone | undefined {
  switch (effect.kind) {
    case EffectKind.Shot: {
      const id = weaponId(matchInfo, effect.detail);
      return toneOfKind("items", id, shots[baseOf("items", id)]);
    }
    case EffectKind.WallHit:
      return stone;
    case EffectKind.ObstacleHit:
      return obstacleId(matchInfo, effect.detail) === "rock" ? stone : wood;
    case EffectKind.Break:
      return tones.smash;
    case EffectKind.Blast:
      return tones.blast;
    case EffectKind.ArmourBreak:
      return tones.armourBreak;
    case EffectKind.NearMiss:
      return tones.nearMiss;
    case EffectKind.Heard:
      return tones.farShot;
    case EffectKind.Death:
      return tones.death;
    default:
      return tones.flesh;
  }
}

/** Rises when something is picked up. */
const load = (hud: Hud): number => hud.carried.reduce((sum, count) => sum + count, 0);
const guns = (hud: Hud): string => hud.slots.map(({ weapon }) => weapon).join();
const pings = (hud: Hud): string[] => hud.mates.flatMap(({ ping }) => (ping ? [`${ping.x},${ping.y}`] : []));

function hearEffects(frame: Frame, matchInfo: MatchInfo): void {
  // Five pellets landing at once are one sound.
  const heard = new Set<Tone>();
  const once = (tone: Tone | undefined, gain?: number, pan?: number): void => {
    if (tone && !heard.has(tone)) play(tone, gain, pan);
    if (tone) heard.add(tone);
  };
  for (const effect of frame.effects) {
    const [x, y] = [(effect.x - frame.eye.x) / frame.view.x, (effect.y - frame.eye.y) / frame.view.x];
    const side = effect.kind === EffectKind.Heard ? Math.cos(effect.angle) : 2 * x;
    once(toneOf(effect, matchInfo), 1 - 1.3 * Math.hypot(x, y), clamp(side, -0.8, 0.8));
    if (effect.damage > 0) once(effect.kind === EffectKind.HeadHit ? tones.headshot : tones.hit);
  }
}

const engineBeatMs = 110;
let lastBeat = { at: 0, x: 0, y: 0 };

function hearEngine({ cars, eye }: Frame, { carSpeed }: MatchInfo): void {
  const at = performance.now();
  if (!cars.some(({ own }) => own) || at < lastBeat.at + engineBeatMs) return;
  const speed = (1000 * Math.hypot(eye.x - lastBeat.x, eye.y - lastBeat.y)) / (at - lastBeat.at);
  const beat = engine[Math.min(engine.length - 1, Math.floor((engine.length * speed) / carSpeed))];
  if (beat) play(beat);
  lastBeat = { at, x: eye.x, y: eye.y };
}

function hearOwnState(now: Hud, before: Hud): void {
  const atDoor = ({ prompt }: Hud): boolean => prompt === Prompt.OpenDoor || prompt === Prompt.CloseDoor;
  if (atDoor(now) && atDoor(before) && now.prompt !== before.prompt) play(tones.door);
  if (now.wound > 0 && before.wound === 0) play(tones.windUp);
  if (now.descent?.air === Air.Gliding && before.descent?.air !== Air.Gliding) play(tones.wind);
  if (now.health < before.health - 0.5 && now.life === before.life) play(tones.hurt);
  if (now.health > before.health + 0.5 && before.task === Task.Healing) play(tones.healed);
  if (load(now) > load(before) || guns(now) !== guns(before)) play(tones.pickUp);
  else if (now.held !== before.held || (now.task !== before.task && now.task !== Task.None))
    play(tones.click);
  else if (before.task === Task.Reloading && now.task === Task.None) play(tones.loaded);
}

export function playSounds(frame: Frame, before: Frame | undefined, matchInfo: MatchInfo): void {
  hearEffects(frame, matchInfo);
  if (before === undefined) return;
  if (!frame.hud.watching) hearOwnState(frame.hud, before.hud);
  hearEngine(frame, matchInfo);
  if (frame.smokes.some(({ id }) => !before.smokes.some((smoke) => smoke.id === id))) play(tones.hiss);
  if (frame.airdrops.length > before.airdrops.length) play(tones.plane);
  const beat = ({ alarms }: Frame): string => alarms.map(({ radius }) => Math.ceil(radius)).join();
  if (frame.alarms.length > 0 && beat(frame) !== beat(before)) {
    const nearest = Math.min(...frame.alarms.map(({ x, y }) => Math.hypot(x - frame.eye.x, y - frame.eye.y)));
    play(tones.alarm, Math.max(0.15, 1 - nearest / (2 * frame.view.x)));
  }
  if (frame.notices.some(({ byMe }) => byMe)) play(tones.kill);
  if (frame.zone.shrinking && !before.zone.shrinking) play(tones.storm);
  if (pings(frame.hud).some((ping) => !pings(before.hud).includes(ping))) play(tones.ping);
  const rank = frame.hud.result?.rank;
  if (rank && !before.hud.result?.rank) play(rank === 1 ? tones.won : tones.lost);
}
