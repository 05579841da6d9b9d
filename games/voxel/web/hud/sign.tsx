import type { JSX } from "preact";
import { Action } from "#generated/voxel_generated";
import { NameDialog } from "#web/ui/name-dialog";
import { t } from "../messages";
import type { HudProps } from "./panel";

export function SignPanel({ presenter: { controls, reports, signPlace } }: HudProps): JSX.Element {
  const { x, y, z } = signPlace;
  const sign = reports.signs.peek().find(({ at }) => at.x === x && at.y === y && at.z === z);
  return (
    <NameDialog
      title={t("sign")}
      label={t("sign.text")}
      name={sign?.text ?? ""}
      maxLength={100}
      save={async (text) => controls.act(Action.WriteSign, x, y, z, text.trim())}
      onClose={() => controls.showPanel()}
    />
  );
}
